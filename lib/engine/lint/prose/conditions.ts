import type { JsonValue } from "../../json/value.ts";
import { remembered } from "../../schema/remember.ts";
import { STOP_WORDS, stemOf, wordSet, wordsOf } from "../../text/words.ts";
import { typesOf } from "../places.ts";
import { isVerb } from "../verbs.ts";
import { knownValuesOf } from "./choices.ts";
import { MENTION, type Mentions } from "./mentions.ts";
import { findComparison } from "./numbers.ts";
import { equalityTest, type Fact, presenceOf, readPredicate } from "./predicates.ts";
import { isList, isQuantity, thresholdOn } from "./quantities.ts";
import type { Field } from "./statement.ts";

export interface Condition {
  facts: Fact[];
  needs: "all" | "any";
}

/** The object whose fields a sentence speaks of, and the field that it describes, if any. */
export interface Reading {
  mentions: Mentions;
  self?: Field;
}

const ABOUT_FIELD = new RegExp(
  `^(?:(?:when|if) )?(?:(?:using|providing|specifying|passing|setting|supplying|you (?:use|provide|specify|pass|set|supply|send|give|include)) |(no |neither |not using ))?(?:either |any of |the [a-z']+ (?=${MENTION} \\S))?(${MENTION})(.*)$`,
  "i",
);
const JOINER = new RegExp(`(?:,? (and|or|nor) |, )(?=(?:when |if |no )?${MENTION})`, "i");
const NEGATION = /\b(?:except(?: for)?|other than|not|non)\b-?/i;
const AMOUNT = /amount|total|price|value|sum|cost/i;
/** Words that add nothing to "for the 'add' and 'reply' methods". */
const FILLER = wordSet(`
  all only using use method operation action mode type kind request call format case value option
  choose chosen select pick set specified doing making total`);

/** Reads the masked text after "when", "if" or "for". Gives nothing unless it understands it all. */
export function readCondition(masked: string, reading: Reading): Condition | undefined {
  const text = masked.trim();
  const single = readFact(text, reading);
  if (single) return { facts: [single], needs: "all" };
  return (
    readJoinedFacts(text, reading) ??
    readImpliedFacts(text, reading) ??
    // On `method`, "if wire" speaks of the field itself.
    (reading.self && readImpliedFacts(text, { mentions: reading.mentions }))
  );
}

function readFact(text: string, { mentions, self }: Reading): Fact | undefined {
  const [, negation, mark, predicate = ""] = ABOUT_FIELD.exec(text) ?? [];
  const [field] = mentions.fieldsIn(mark ?? "");
  if (!field) {
    // "If provided" and "when true" speak of the field that is being described.
    const isOfSelf =
      self && /^(not )?[a-z]+(ed|t|n|true|false)$|^(true|false|set to .*)$/i.test(text);
    return isOfSelf ? readPredicate(self, mentions.unmask(text)) : undefined;
  }
  const fact = readPredicate(field, mentions.unmask(predicate));
  return negation && fact ? { field, isAbsent: true } : fact;
}

function readJoinedFacts(text: string, reading: Reading): Condition | undefined {
  const pieces = text.split(JOINER);
  const joiners = new Set(pieces.filter((piece, index) => index % 2 === 1 && piece));
  const clauses = pieces.filter((_, index) => index % 2 === 0);
  if (joiners.size !== 1) return undefined;

  // In "a or b is set", the last field's predicate is said of each.
  const shared = ABOUT_FIELD.exec(clauses.at(-1) ?? "")?.[3] ?? "";
  const prefix = joiners.has("nor") ? "no " : "";
  const facts = clauses.map((clause, index) => {
    const completed = ABOUT_FIELD.exec(clause)?.[3] === "" ? clause + shared : clause;
    return readFact(index > 0 ? prefix + completed : completed, reading);
  });
  if (!facts.every((fact) => fact !== undefined)) return undefined;
  return { facts, needs: joiners.has("or") ? "any" : "all" };
}

/** "Wire transfers over 10,000" names no field, yet a value and a number point to two. */
function readImpliedFacts(masked: string, { mentions, self }: Reading): Condition | undefined {
  const others = mentions.fields.filter((field) => field !== self);
  const mentioned = mentions.fieldsIn(masked).filter((field) => field !== self);
  const facts: Fact[] = [];
  let text = mentions.unmask(masked);

  const comparison = findComparison(text);
  if (comparison) {
    const field = quantityAmong(mentioned, others, comparison.after);
    if (!field || NEGATION.test(comparison.before)) return undefined;
    facts.push({ field, test: thresholdOn(field, comparison) });
    text = comparison.before;
  }

  const isNegated = NEGATION.test(text);
  const words = wordsOf(text.replace(NEGATION, " ")).map(stemOf);
  const named = valuesNamedIn(wordsOf(text.replace(NEGATION, " ")), others);
  const flag = mentioned.find(({ schema }) => typesOf(schema).join() === "boolean");
  if (named) facts.push({ field: named.field, test: equalityTest(named.values, isNegated) });
  else if (flag && !isNegated) facts.push(presenceOf(flag));

  const explained = new Set(
    [...(named?.values ?? []), ...facts.map(({ field }) => field.name)]
      .flatMap((part) => wordsOf(String(part)))
      .concat([...FILLER, ...STOP_WORDS])
      .map(stemOf),
  );
  // One spare word is the noun in "wire transfers". More may narrow the condition in unknown ways.
  const unexplained = new Set(words.filter((word) => !explained.has(word)));
  const endsWithNoun = [...unexplained].every((word) => !isQualifier(word, words, explained));
  return facts.length > 0 && unexplained.size <= 1 && endsWithNoun
    ? { facts, needs: "all" }
    : undefined;
}

/** In "international wire", the spare word comes straight before the value, and narrows it. */
function isQualifier(word: string, words: string[], explained: Set<string>): boolean {
  const next = words[words.indexOf(word) + 1];
  return next !== undefined && explained.has(next) && !STOP_WORDS.has(next) && !AMOUNT.test(next);
}

export function quantityAmong(mentioned: Field[], all: Field[], unit: string): Field | undefined {
  const numeric = all.filter(isQuantity);
  const unitStems = wordsOf(unit).map(stemOf);
  if (unitStems.length > 1) return undefined;
  const isNamedByUnit = ({ name }: Field): boolean =>
    wordsOf(name).some((word) => unitStems.includes(stemOf(word)));
  const isMoney = /^([A-Z]{3}|dollars|euros)?$/.test(unit);
  const groups = [
    mentioned.filter((field) => numeric.includes(field)),
    numeric.filter(isNamedByUnit),
    all.filter(isList).filter(isNamedByUnit),
    isMoney ? numeric.filter(({ name }) => AMOUNT.test(name)) : [],
    isMoney ? numeric : [],
  ];
  return groups.find((group) => group.length === 1)?.[0];
}

function phraseOf(words: string[]): string {
  return ` ${words.map(stemOf).join(" ")} `;
}

/** How each of a field's values would be spelt in running text. */
const spellingsOf = remembered((field: Field) =>
  knownValuesOf(field)
    .filter((value) => typeof value === "string" && value !== "all" && !STOP_WORDS.has(value))
    .map((value) => {
      const words = wordsOf(String(value));
      return { value, phrase: phraseOf(words), exact: ` ${words.join(" ")} ` };
    })
    .filter(({ phrase }) => phrase.trim() !== ""),
);

/** The field with the most values among these words. */
export function valuesNamedIn(
  words: string[],
  fields: Field[],
): { field: Field; values: JsonValue[] } | undefined {
  let unread = phraseOf(words);
  const named = new Set<string>();
  // The longest go first, so that "update_items" is not also read as "update".
  const phrases = fields.flatMap(spellingsOf).map(({ phrase }) => phrase);
  for (const phrase of phrases.sort((left, right) => right.length - left.length)) {
    if (!unread.includes(phrase)) continue;
    named.add(phrase);
    unread = unread.replace(phrase, " · ");
  }
  if (named.size === 0) return kindNamedIn(words, fields);

  // Of "add_item" and "add_items", which have one stem, the one that is written counts.
  const written = ` ${words.join(" ")} `;
  const isWritten = ({ exact }: { exact: string }): boolean => written.includes(exact);
  const matches = fields.map((field) => {
    const found = spellingsOf(field).filter(({ phrase }) => named.has(phrase));
    const meant = found.filter(
      (one) =>
        isWritten(one) || !found.some((twin) => twin.phrase === one.phrase && isWritten(twin)),
    );
    return { field, values: meant.map(({ value }) => value) };
  });
  const [best, next] = matches.sort((left, right) => right.values.length - left.values.length);
  return best && best.values.length > (next?.values.length ?? 0) ? best : undefined;
}

const NOT_A_KIND = /^(?:all|each|every|most|many|such|other|new|larg|big|small|high|low|valu|\d)/;

/** "Wire transfers" gives a value to a `transfer_type` that lists none. */
function kindNamedIn(
  words: string[],
  fields: Field[],
): { field: Field; values: JsonValue[] } | undefined {
  for (const field of fields) {
    if (!/(?:type|kind)$/i.test(field.name)) continue;
    const [, noun] = /^(\w+) (?:type|kind)$/.exec(wordsOf(field.name).join(" ")) ?? [];
    if (noun === undefined || knownValuesOf(field).length > 0) continue;
    const position = words.map(stemOf).indexOf(stemOf(noun));
    const [before = "for", kind] = [words[position - 2], words[position - 1]];
    // `referencedObjectType` is the name of another field.
    if (/^(?:type|kind)$/.test(words[position + 1] ?? "")) continue;
    if (kind === undefined || STOP_WORDS.has(kind) || NOT_A_KIND.test(kind)) continue;
    if (STOP_WORDS.has(before) && !isVerb(kind)) return { field, values: [kind] };
  }
  return undefined;
}
