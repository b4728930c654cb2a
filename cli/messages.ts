import { getSystemErrorMap } from "node:util";

/** Exit codes. Those for signals are the shell's: 128 plus the signal's number. */
export const EXIT = { failed: 1, usage: 2, SIGINT: 130, SIGPIPE: 141, SIGTERM: 143 } as const;

/** The command was asked for something that cannot be done, and has written nothing. */
export class UsageError extends Error {}

/** Runs a check of the library's, so that what it refuses counts as wrong use. */
export function checkUse<T>(check: () => T): T {
  try {
    return check();
  } catch (cause) {
    throw new UsageError(explain(cause), { cause });
  }
}

/** An error in words: no stack, and for a system error no code or call. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno && getSystemErrorMap().get(errno)?.[1]) || error.message;
}

/** Escapes what a terminal would obey, since a file's name may hold anything. JSON stays valid. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Prints a line for people. Standard output is kept for results. */
export function say(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** "1 file", "2 files". */
export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
