/** Writes a value as an error message should show it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "object" && value !== null) return `an object (${value.constructor?.name ?? "Object"})`;
  return typeof value === "function" ? "a function" : String(value);
}

/** Whether a value is what JSON calls an object. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Returns `value` if it is a whole number from `min` to `max`. */
export function checkInteger(name: string, value: unknown, min: number, max = Infinity): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  throw new RangeError(`${name} must be a whole number ${range}, but is ${show(value)}`);
}

/** Returns `value` if it is a finite number from `min` to `max`. */
export function checkNumber(name: string, value: unknown, min: number, max = Infinity): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= min && value <= max) return value;
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  throw new RangeError(`${name} must be a number ${range}, but is ${show(value)}`);
}

/** Returns `value` if it is among `choices`. */
export function checkChoice<const T>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new RangeError(`${name} must be one of ${choices.map(show).join(", ")}, but is ${show(value)}`);
}

/** Returns `value` if it is true or false. */
export function checkBoolean(name: string, value: unknown): boolean {
  return checkChoice(name, value, [true, false]);
}

/** Refuses options that are not in `names`, since a mistyped one would silently give the default. */
export function checkOptionNames<T extends object>(operation: string, options: T, names: readonly (keyof T)[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`The options of ${operation} must be an object, but are ${show(options)}`);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name as keyof T));
  if (unknown !== undefined) {
    throw new TypeError(`${operation} has no option ${show(unknown)}; its options are ${names.join(", ")}`);
  }
}
