import { isUtf8 } from "node:buffer";

const ENCODED = /^=\?base64\?(.*)\?=$/;
const PLAIN = /^[\x21-\x7e]([\x20-\x7e]*[\x21-\x7e])?$/;
const LEGAL = /^[\t\x20-\x7e]*$/;

/** MCP's spelling of any text as a header value, which also keeps line breaks out of headers. */
export function encodeHeaderValue(text: string): string {
  if (PLAIN.test(text) && !ENCODED.test(text)) return text;
  return `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

/** Undefined for a value that is not validly spelled. */
export function decodeHeaderValue(value: string): string | undefined {
  const encoded = ENCODED.exec(value)?.[1];
  if (encoded === undefined) return LEGAL.test(value) ? value : undefined;
  const bytes = Buffer.from(encoded, "base64");
  // Node's decoder skips what it cannot read, so only a round trip shows that nothing was skipped.
  return bytes.toString("base64") === encoded && isUtf8(bytes) ? bytes.toString() : undefined;
}
