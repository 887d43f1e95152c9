/** Text past these lengths is not read, which bounds the work of every pattern. */
const LONGEST_TEXT = 20_000;
const LONGEST_SENTENCE = 600;

export function isReadWhole(text: string): boolean {
  return text.length <= LONGEST_TEXT;
}

/** A long text up to its last whole sentence, since half of "at most 500" states another rule. */
function readPartOf(text: string): string {
  if (isReadWhole(text)) return text;
  return /^.*(?:[.!?;](?=\s)|\n(?=\n))/s.exec(text.slice(0, LONGEST_TEXT + 1))?.[0] ?? "";
}

const CODE_BLOCK = /```[^`\n]*\n.*?```/gs;
const LINK = /\[([^[\]\n]*)\]\((?:https?:)?\/[^()\s]*\)/g;

/** Drops Markdown's code blocks, addresses and emphasis, and writes every quotation mark as one. */
export function plainText(text: string): string {
  return readPartOf(text)
    .replace(CODE_BLOCK, "")
    .replace(LINK, "$1")
    .replace(/\*\*|[\uE000-\uF8FF\r]|\\(?=`)/g, "")
    .replace(/`+|["“”‘’]/g, "'")
    .replace(/\b\.'(?=\s|$)/g, "'.")
    .replace(/[ \t\u00A0]+/g, " ");
}

const SENTENCE_END = /(?<=[.!?;])(?<!\b(?:e\.g|i\.e|eg|vs|max|min|approx|incl)\.) | ?\n+ ?/i;

/** A line that stops in mid-sentence, as in a wrapped docstring. */
const WRAPPED_LINE =
  /(?<=[a-z,]) ?\n ?(?=[a-z'\d])(?![\w']+(?: ?\([^)\n]*\))? ?[:.)-])| ?\n ?(?=\(')/g;

/** A heading such as "Examples:" with its lines, or one line that shows a call and its outcome. */
const WORKED_EXAMPLES =
  /^ ?(?:\w+ ){0,3}examples?:? ?\n(?:.*\S.*(?:\n|$))+|^.* (?:→|=>) (?!.* required\.?$).*$/gim;

export function sentencesOf(text: string): string[] {
  return plainText(text)
    .replace(WORKED_EXAMPLES, "")
    .replace(WRAPPED_LINE, " ")
    .split(SENTENCE_END)
    .map((sentence) => sentence.replace(/^ ?[-*•] /, "").trim())
    .filter((sentence) => sentence !== "" && sentence.length <= LONGEST_SENTENCE);
}

const EXAMPLE =
  /\b(?:e\.g\b|eg\b|such as\b|for (?:example|instance)\b|examples?\b|like\b|including\b)[^)]*/gi;

/** Cuts out each example, up to the end of its brackets or its sentence. */
export function withoutExamples(sentence: string): string {
  return sentence.replace(EXAMPLE, "…");
}

/** The cues are English, so text in another script is not judged. */
export function isLatin(text: string): boolean {
  return !/[\u0400-\u1CFF\u3000-\uD7FF]/.test(text);
}

export function withoutQuotes(text: string): string {
  return text.replace(/^'(.*)'$/, "$1");
}
