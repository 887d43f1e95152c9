import { termsOf } from "../text/words.ts";

/** Everyday verbs for what tool names call get, create, update and delete. */
const SYNONYMS = new Map(
  [
    "get show fetch retrieve display view see read",
    "search find lookup look",
    "create make add",
    "update change edit modify",
    "delete remove erase",
  ].flatMap((group) => {
    const terms = termsOf(group);
    return terms.map((term) => [term, terms[0] as string]);
  }),
);

/** The stems that carry meaning, with everyday synonyms made one. */
export function searchTermsOf(text: string): string[] {
  return termsOf(text).map((term) => SYNONYMS.get(term) ?? term);
}
