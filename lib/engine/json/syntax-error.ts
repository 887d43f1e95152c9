export interface Position {
  line: number;
  column: number;
}

/** Finds lines and columns, both counted from 1. A byte order mark takes no column. */
export function createPositionFinder(text: string): (offset: number) => Position {
  const lineStarts = [text.startsWith("\uFEFF") ? 1 : 0];
  for (const match of text.matchAll(/\r\n?|\n/g)) lineStarts.push(match.index + match[0].length);

  return (offset) => {
    let [low, high] = [0, lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(0, offset - (lineStarts[low] ?? 0)) + 1 };
  };
}

/** Text that cannot be read as JSON, or not without loss. The message ends with the position. */
export class JsonSyntaxError extends SyntaxError {
  override name = "JsonSyntaxError";
  readonly line: number;
  readonly column: number;

  constructor(
    /** The message without the position. */
    readonly reason: string,
    text: string,
    readonly offset: number,
  ) {
    const { line, column } = createPositionFinder(text.slice(0, offset))(offset);
    super(`${reason} (line ${line}, column ${column})`);
    this.line = line;
    this.column = column;
  }
}
