/** A word, up to three digits, a run of punctuation, or one character of another script. */
const PIECE = /[A-Za-z][a-z]{0,9}|\d{1,3}|[!-/:-@[-`{-~]{1,4}|[^\0-\x7f]/g;
const TOKENS_PER_PIECE = 0.95;

/** Close to OpenAI's o200k count for a tool's JSON, without the time that its tables take to load. */
export function estimateTokens(text: string): number {
  return Math.round((text.match(PIECE)?.length ?? 0) * TOKENS_PER_PIECE);
}
