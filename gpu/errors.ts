const SCOPES = { "out-of-memory": "ran out of memory", internal: "failed", validation: "refused a command" } as const;

/** A result of WebGPU calls, which must not be trusted until `checked` has resolved. */
export interface Unchecked<T> {
  readonly value: T;
  readonly checked: Promise<void>;
}

/**
 * Runs WebGPU calls inside error scopes. Without them an invalid command throws nothing and reads back zeros.
 * `calls` is synchronous, so the scopes never catch the errors of other users of the device.
 */
export function watched<T>(device: GPUDevice, calls: () => T): Unchecked<T> {
  const filters = Object.keys(SCOPES) as (keyof typeof SCOPES)[];
  const pop = async (filter: keyof typeof SCOPES): Promise<void> => {
    const error = await device.popErrorScope();
    if (error) throw new Error(`The GPU ${SCOPES[filter]}: ${error.message}`);
  };
  for (const filter of filters) device.pushErrorScope(filter);
  let value: T;
  let checked: Promise<void>;
  try {
    value = calls();
  } finally {
    checked = Promise.all(filters.reverse().map(pop)).then(() => {});
    // It is awaited at the next read, which may come after it has failed.
    checked.catch(() => {});
  }
  return { value, checked };
}
