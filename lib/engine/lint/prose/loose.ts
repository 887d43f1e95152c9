import type { SchemaObject } from "../../schema/types.ts";
import { STOP_WORDS, stemOf, wordSet, wordsOf } from "../../text/words.ts";
import { typesOf } from "../places.ts";
import { quantityAmong, type Reading, valuesNamedIn } from "./conditions.ts";
import { MENTION } from "./mentions.ts";
import { findComparison } from "./numbers.ts";
import { equalityTest, type Fact } from "./predicates.ts";
import { thresholdOn } from "./quantities.ts";
import { allRequired, appliesWhen } from "./rule-forms.ts";

const REQUIRES =
  /\b(?:requires?|required|mandatory|needs?|needed|(?:must|ha(?:s|ve) to) (?:also )?(?:provide|say|give|specify|supply|pass|set|reference|name|include|attach|cite|indicate|identify|state|be (?:provided|given|set|supplied|included)))\b|(?:^|, )(?:provide|include|supply|specify)\b/i;
/** Any of these may turn the meaning in a way that only a full reading would catch. */
const COMPLICATES =
  /\b(?:not|no|never|nothing|none|optional|may|might|can|some|unless|except|ignored|without|or|either|otherwise|other|defaults?|returns?|but|while|whereas|than \D)\b|n't/i;
const NEEDED = new RegExp(`\\b(?:requires?|needs?) (${MENTION})`, "i");
const HARMLESS_BEFORE_VALUE = wordSet(`
  choosing selecting picking using sending making all every each rules note important via equals`);
const MOST_DEMANDED = 3;

export function speaksOfRequirement(masked: string, { mentions }: Reading): boolean {
  return REQUIRES.test(mentions.unmask(masked)) && !COMPLICATES.test(masked);
}

/** The value or the threshold that a sentence names, which any requirement in it may depend on. */
export function triggerIn(masked: string, { mentions, self }: Reading): Fact[] {
  const others = mentions.fields.filter((field) => field !== self);
  const text = mentions.unmask(masked);
  const facts: Fact[] = [];

  const comparison = findComparison(text);
  const mentioned = mentions.fieldsIn(masked).filter((field) => field !== self);
  const [next = ""] = wordsOf(comparison?.after ?? "");
  const unit = others.some(({ name }) => wordsOf(name).at(-1) === next) ? next : "";
  const quantity = comparison && quantityAmong(mentioned, others, unit);
  if (quantity) facts.push({ field: quantity, test: thresholdOn(quantity, comparison) });

  const named = valuesNamedIn(wordsOf(text), others);
  if (named) facts.push({ field: named.field, test: equalityTest(named.values, false) });
  return facts;
}

/**
 * A last resort for a sentence whose grammar is unknown. It needs a word of requirement, one value
 * or threshold, the fields that are then required, and nothing that could change the sense.
 */
export function readLoosely(
  masked: string,
  facts: Fact[],
  reading: Reading,
): SchemaObject | undefined {
  const { mentions, self } = reading;
  const text = mentions.unmask(masked);
  if (!speaksOfRequirement(masked, reading)) return undefined;
  if (facts.some((fact) => fact.test?.enum || isNarrowed(fact, text))) return undefined;

  // In "some scopes require actor: 'app'", the value is what is required.
  const [needed] = mentions.fieldsIn(NEEDED.exec(masked)?.[1] ?? "");
  if (facts.some(({ field }) => field === needed)) return undefined;

  const mentioned = mentions
    .fieldsIn(masked)
    .filter((field) => !facts.some((fact) => fact.field === field));
  const isOfSelf = self !== undefined && /\b(required|mandatory|needed)\b/i.test(text);
  // On a field, "required when a is x and b is set" mentions b as part of the condition.
  if (isOfSelf && (/\band\b/i.test(text) || mentioned.some((field) => field !== self)))
    return undefined;
  const demanded = mentioned.length === 0 && isOfSelf ? [self] : mentioned;
  const hasFlag = demanded.some(({ schema }) => typesOf(schema).includes("boolean"));
  if (demanded.length === 0 || demanded.length > MOST_DEMANDED || hasFlag) return undefined;
  if (demanded.length > 1 && /\b(if|when)\b/i.test(text)) return undefined;
  return appliesWhen(allRequired(demanded), { facts, needs: "all" });
}

/** In "international wire", the word before the value narrows it in a way that no field shows. */
function isNarrowed({ field, test }: Fact, text: string): boolean {
  if (typeof test?.const !== "string") return false;
  const first = stemOf(wordsOf(test.const)[0] ?? "");
  return text.split(/[,:;()]/).some((part) => {
    const words = wordsOf(part);
    const before = words[words.map(stemOf).indexOf(first) - 1];
    if (before === undefined || wordsOf(field.name).includes(before)) return false;
    return !STOP_WORDS.has(before) && !HARMLESS_BEFORE_VALUE.has(before);
  });
}
