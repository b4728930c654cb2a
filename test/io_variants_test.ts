import { test } from "uvu";
import * as assert from "uvu/assert";
import { toGray } from "../core/gray.ts";
import { decodeImage } from "../io/mod.ts";
import { expectedPixels, largestDifference, variant, VARIANTS } from "./io_files.ts";

for (const { file, options, expected, tolerance, dpi } of VARIANTS) {
  test(`${file} gives the picture and dpi in the manifest`, async () => {
    const bytes = variant(file);
    const image = await decodeImage(bytes, options);
    assert.equal([image.width, image.height], [97, 83]);
    const difference = largestDifference(toGray(image).data, expectedPixels(expected));
    assert.ok(difference <= tolerance, `off by ${difference}`);
    const stated = [image.dpi, image.dpiY].filter((value) => value !== undefined);
    assert.ok(largestDifference(stated, dpi) <= 0.5, `dpi ${stated}`);
    assert.is(image.pages, file === "tif-multipage.tif" ? 2 : 1);
    if (!/rgb|ppm|trns|transparent/.test(file)) assert.is(image.channels, 1);
    assert.is(image.data.buffer.byteLength, image.data.length, "the pixels have a buffer of their own");
    assert.equal(bytes, variant(file), "the file's bytes are left alone");
  });
}

test.run();
