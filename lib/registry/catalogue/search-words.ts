/** Scripts that are written without spaces are taken a character at a time. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const WORD = /[\p{L}\p{N}]+/gu;
const CAMEL_HUMP = /(\p{Ll}|\p{N})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu;

export function queryWordsOf(text: string): string[] {
  const unaccented = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return [...new Set(unaccented.replace(UNSPACED, " $& ").toLowerCase().match(WORD))];
}

/** "perPage" is found by "perpage", by "per" and by "page". */
export function indexWordsOf(text: string): string[] {
  return queryWordsOf(`${text} ${text.replace(CAMEL_HUMP, "$1$3 $2$4")}`);
}
