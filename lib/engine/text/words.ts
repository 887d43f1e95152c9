/** The lower-case words of a name or a sentence: "getHTTPLogs_v2" gives get, http, logs, v2. */
export function wordsOf(text: string): string[] {
  if (/^[a-z]+$/.test(text)) return [text];
  const spaced = text
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Cuts common English endings, so that "create", "creates" and "creating" compare equal. */
export function stemOf(word: string): string {
  if (word.length <= 3 || !/(?:[se]|ing|ed|(.)\1)$/.test(word)) return word;
  const singular = word
    .replace(/ie[sd]$/, "y")
    .replace(/(ss|us|x|ch|sh)es$/, "$1")
    .replace(/([^su])s$/, "$1");
  const root = singular.replace(/(?<=[aeiouy].*\w)(ing|ed)$/, "");
  return root.length <= 3 ? root : root.replace(/([^aeiousz])\1$/, "$1").replace(/e$/, "");
}

/** Makes a word list readable in source. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const STOP_WORDS = wordSet(`
  a an the this that these those it its of to in on at by for from with into as and or but if then
  is are was were be been am do does did has have had can could will would should may must i me my
  we us our you your they them their he she his her there here please what which who how when where
  s t some any about so than also just`);

/** The stems of the words that carry meaning. */
export function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map(stemOf);
}

export function sharedCount<T>(left: ReadonlySet<T>, right: ReadonlySet<T>): number {
  let count = 0;
  for (const item of left) if (right.has(item)) count++;
  return count;
}

/** The Jaccard index: 1 for equal sets, 0 for sets with nothing in common. */
export function similarityOf<T>(left: ReadonlySet<T>, right: ReadonlySet<T>): number {
  const shared = sharedCount(left, right);
  return shared === 0 ? 0 : shared / (left.size + right.size - shared);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
