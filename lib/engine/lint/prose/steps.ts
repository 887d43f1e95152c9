import { isNumeric, typesOf } from "../places.ts";
import { NUMBER, numberOf } from "./numbers.ts";
import { sentencesOf } from "./sentences.ts";
import type { Field, Statement } from "./statement.ts";

const MAY_STATE_STEP = /multiple|increment|step|decimal|unique|duplicate|distinct/i;
const HEDGED = /\b(?:if|when|unless|round|recommend|usual|typical|ignored|removed|dropped)/i;
const STEP = new RegExp(String.raw`\b(?:multiples?|increments|steps) of ${NUMBER}`, "i");
const DECIMALS = new RegExp(
  String.raw`\b(?:at most|up to|no more than|max(?:imum)?(?: of)?) ${NUMBER} decimal`,
  "i",
);
const UNIQUE =
  /(?:^|\b(?:items|entries|values|each|all|they|and) )(?:must|should) be (?:unique|distinct)\b|\bno duplicates\b|\bduplicates are not allowed|\bmust not contain duplicates/i;

/** "A multiple of 5", "at most two decimals" and "no duplicates". */
export function readSteps(text: string, { schema }: Field): Statement[] {
  if (!MAY_STATE_STEP.test(text)) return [];
  return sentencesOf(text).flatMap((quote): Statement[] => {
    if (HEDGED.test(quote)) return [];
    if (typesOf(schema).join() === "array" && UNIQUE.test(quote)) {
      return [{ kind: "range", quote, rule: { uniqueItems: true } }];
    }
    const [step, decimals] = [STEP, DECIMALS].map((pattern) => pattern.exec(quote)?.[1]);
    const multipleOf = step ? numberOf(step) : decimals && Number(`1e-${numberOf(decimals)}`);
    const isStated = isNumeric(schema) && typeof multipleOf === "number" && multipleOf > 0;
    return isStated ? [{ kind: "range", quote, rule: { multipleOf } }] : [];
  });
}
