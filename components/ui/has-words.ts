/** Whether a text passes a filter box: it has each typed word, in any case and order. */
export function hasWords(text: string, typed: string): boolean {
  const searched = text.toLowerCase();
  return typed
    .toLowerCase()
    .split(/\s+/)
    .every((word) => searched.includes(word));
}
