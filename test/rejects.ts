import * as assert from "uvu/assert";

/** Asserts that a promise rejects with a message that matches. */
export function rejects(promise, pattern) {
  return promise.then(
    () => assert.unreachable(`Expected an error that matches ${pattern}`),
    (error) => assert.match(error.message, pattern),
  );
}
