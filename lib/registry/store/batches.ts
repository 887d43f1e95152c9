/** Sending one statement holds up the request thread for about a millisecond at this size. */
const BATCH_CHARACTERS = 64_000;

/** Rows as JSON arrays, each for one `json_populate_recordset`. Only a large row makes a large one. */
export function* jsonBatchesOf(rows: Iterable<object>): Generator<string> {
  let texts: string[] = [];
  let size = 0;
  for (const row of rows) {
    const text = JSON.stringify(row);
    texts.push(text);
    size += text.length;
    if (size < BATCH_CHARACTERS) continue;
    yield `[${texts.join()}]`;
    texts = [];
    size = 0;
  }
  if (texts.length > 0) yield `[${texts.join()}]`;
}
