/** Nothing could be imported from a text. A fault in one tool is a rejection instead. */
export class ImportError extends Error {
  override name = "ImportError";
  readonly line?: number;
  readonly column?: number;

  constructor(message: string, position?: { line: number; column: number }) {
    super(message);
    this.line = position?.line;
    this.column = position?.column;
  }
}

/** Thrown while one tool is read, to leave out that tool alone. */
export class Rejection extends Error {
  override name = "Rejection";

  constructor(
    readonly pointer: string,
    message: string,
  ) {
    super(message);
  }
}

/** Records something that was mended, at its place in the tool or schema. */
export type Notify = (pointer: string, message: string) => void;

/** Reports places relative to a part of the tool. */
export function notifyWithin(prefix: string, notify: Notify): Notify {
  return (pointer, message) => notify(prefix + pointer, message);
}
