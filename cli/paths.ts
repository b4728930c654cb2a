import { type BigIntStats, statSync } from "node:fs";
import { dirname, sep } from "node:path";

/** In place of a path: standard input or output. */
export const STANDARD = "-";

/** What is at a path, through any links, or `undefined` if nothing can be found there. */
export function look(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The same for every name of one file, whatever links, mounts or letter case lead to it. */
export function identity(stats: BigIntStats | undefined): string | undefined {
  return stats && `${stats.dev}:${stats.ino}`;
}

/** An absolute path, its parent, and so on up to the root. */
export function* upwards(path: string): Generator<string> {
  yield path;
  while (path !== dirname(path)) yield (path = dirname(path));
}

/** The names along the way to the deepest folder that holds all of these absolute folders. */
export function commonFolder(folders: Iterable<string>): string[] {
  let common: string[] | undefined;
  for (const folder of folders) {
    const names = namesOf(folder);
    const parting = common?.findIndex((name, depth) => name !== names[depth]) ?? -1;
    common = (common ?? names).slice(0, parting < 0 ? undefined : parting);
  }
  return common ?? [];
}

/** The names in an absolute path. A drive counts as a folder. */
export function namesOf(path: string): string[] {
  return (sep === "\\" ? path.replace(":", "") : path).split(sep).filter(Boolean);
}

/** Extensions that promise a picture, whether or not we can read it. */
export const PICTURE_EXTENSION =
  /\.(png|tiff?|bmp|dib|jpe?g|jp2|j2[ck]|jp[cxf]|p[gbpn]m|wsq|raw|gif|webp|hei[cf]|avif)$/i;
