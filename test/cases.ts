import * as assert from "uvu/assert";
import { expectedOf, judge } from "../conformance/judge.ts";
import { onBackends } from "./engines.ts";

/** Adds a test for each fast backend that runs all of a kernel's conformance cases, and lists those that fail. */
export function testCases(test, kernel) {
  const cases = kernel.cases();
  let expected;
  onBackends(
    test,
    `agrees with the reference on the ${cases.length} cases of ${kernel.name}`,
    async (engine) => {
      expected ??= await Promise.all(cases.map((input) => expectedOf(kernel, input)));
      const failures = [];
      for (const [i, input] of cases.entries()) {
        const { failure } = judge(kernel, input, expected[i], await kernel.run(engine, input));
        if (failure) failures.push(`${input.name}: ${failure.message}`);
      }
      assert.is(failures.length, 0, failures.join("\n"));
    },
    ["wasm", "gpu"],
  );
}
