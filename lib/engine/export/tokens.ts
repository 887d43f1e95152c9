import { countTokens as countTextTokens } from "gpt-tokenizer/encoding/o200k_base";

/** The tokens in a value's compact JSON, in OpenAI's o200k encoding. The tables take a while to load. */
export function countTokens(value: unknown): number {
  // Text such as "<|endoftext|>" in a description is only text.
  return countTextTokens(JSON.stringify(value), { disallowedSpecial: new Set() });
}
