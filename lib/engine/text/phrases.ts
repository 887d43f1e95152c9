/** "12,000". `toLocaleString` would load locale data, which doubles a small command's work. */
export function withCommas(wholeNumber: number): string {
  return String(wholeNumber).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ",");
}

/** "1 tool", "3 tools". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(count)} ${count === 1 ? singular : plural}`;
}

/** "a, b and c". Items past the limit are counted, not named. */
export function listOf(items: readonly string[], joiner: "and" | "or" = "and", limit = 12): string {
  const shown =
    items.length > limit ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  if (shown.length < 2) return shown.join("");
  return `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`;
}

export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`;
}

/** A value as it is quoted in a sentence: JSON, cut short. */
export function excerptOf(value: unknown, limit = 60): string {
  return shorten(JSON.stringify(value) ?? "nothing", limit);
}
