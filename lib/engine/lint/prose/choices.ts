import type { JsonValue } from "../../json/value.ts";
import { remembered } from "../../schema/remember.ts";
import { stemOf, wordSet, wordsOf } from "../../text/words.ts";
import { descriptionOf, isNumeric, typesOf, valuesOf } from "../places.ts";
import { isPlainVerb } from "../verbs.ts";
import { bulletListIn, inlineListsIn, titlesIn, type WrittenList } from "./lists.ts";
import { isLatin, sentencesOf, withoutQuotes } from "./sentences.ts";
import type { Field, Statement } from "./statement.ts";

const MAY_HOLD_LIST = /[,|/\n]| or | and |=/;
const EXHAUSTIVE =
  /\b(?:one of|any of|(?:valid|allowed|possible|supported|accepted|available|permitted|acceptable|legal)(?: \w+){0,2}|options|choices|values|enum|choose (?:from|between)|must be(?: either)?|limited to|restricted to)(?: the following(?: \w+)?| these)?(?: are| is)? ?[:=]? ?[[({]?$/i;
const OFFERS =
  /(?:[:=([{,–—-]|^|\b(?:be|either|by|accepts?|supports?|use|pick|choose|only|as|to|is)) ?$/i;
const NOT_THE_CHOICES =
  /\b(?:e\.g|eg|i\.e|such as|examples?|instance|like|includ(?:es?|ing)|common(?:ly)?|typical(?:ly)?|usually|often|popular|suggested|recommended|some|not|never|except|avoid|required|when|if|unless|ignored|returns|searches|match(?:es)?|against|contain(?:s|ing)?|with|see|keys|fields|operators|qualifiers|wildcards?|prefix|suffix|starts?|ends?|units?:|syntax|placeholders?)\b|\{\{/i;
const OPEN_ENDED =
  /\b(?:any other|other \w+ (?:are|is|may|can)|others|(?:or|any) (?:an? )?custom \w|custom \w+ (?:are|is|may|can)|free[- ]?(?:form|text)|not limited|exhaustive|(?:separated|delimited)\b|also (?:accept|be|support|work)|(?:is|are) also|(?:^|\. )(?:or|any) |(?<!JSON, |or )JSON (?:string|array|object|encoded))/i;
const NOT_A_VALUE =
  /^(?:etc|more|so|optional|required|inclusive|case-\w+)$|\.\.\.|…|[<{*]|YYYY|HH:/;
const STATED_DEFAULT =
  /(?:, ?| ?\(|; )defaults?(?: is| to)?[:= ] ?(?!or\b)('[^']*'|[\w.-]+)(?:(?<=\([^()]*)(?<!, ?default[^()]*)\))?/i;

const stems = (words: string): ReadonlySet<string> => new Set([...wordSet(words)].map(stemOf));

/** Names of values that usually come from a short list. */
const CATEGORIES = stems(`
  sort order ordering direction state status type kind format mode scope level visibility tier
  strategy method priority severity unit theme encoding role action operation op source category
  frequency interval period granularity resolution quality size style orientation alignment align
  position layout event metric plan channel environment env protocol algorithm currency language
  provider class policy option availability permission access stage phase side speed reason by
  command variant gender filter verb manager`);
const FREE_TEXT = stems(`
  query q search content text body description message comment note title name id ids url uri path
  ref sha data value input prompt identifier expression pattern selector address`);
/** Words that say what a value is like, where a list of choices would say what it is. */
const KINDS_OF_VALUE = wordSet(`
  name id ids uuid guid slug sha hash url uri path email username login key branch tag commit string
  number integer numeric boolean array object null hex rgb rgba absolute relative hostname ip ipv4
  ipv6 domain regex glob latitude longitude lat lon lng width height x y owner repo host port title
  description phone organization org user street city country letters digits numbers underscores
  hyphens dashes spaces alphanumeric`);

export function isCategory(name: string): boolean {
  return CATEGORIES.has(stemOf(wordsOf(name).at(-1) ?? ""));
}

/** The closed list of values that a text offers for a string or a number. */
export function readChoices(text: string, field: Field): Statement[] {
  const isNumber = isNumeric(field.schema);
  const isText = field.schema.type === undefined || typesOf(field.schema).join() === "string";
  if (!(isNumber || isText) || valuesOf(field.schema).length > 0) return [];
  if (!MAY_HOLD_LIST.test(text) || OPEN_ENDED.test(text) || !isLatin(text)) return [];

  const sentences = sentencesOf(text);
  const inline = sentences.flatMap((quote) => {
    const trimmed = quote.replace(/, ?required$/, "").replace(STATED_DEFAULT, "");
    return [...inlineListsIn(trimmed), ...titlesIn(trimmed)].map((list) => ({ ...list, quote }));
  });
  const fallback = defaultOf(text, field);
  for (const list of [bulletListIn(text) ?? [], inline].flat()) {
    const values = isNumber ? numbersOf(list) : wordsIn(withoutCapital(list), field, fallback);
    if (!values || NOT_THE_CHOICES.test(leadOf(list))) continue;
    // A default that is not listed shows that the list is not complete.
    if (fallback !== undefined && !values.map(String).includes(fallback)) continue;
    return [
      { kind: "choices", quote: list.quote, rule: { enum: [...new Set<JsonValue>(values)] } },
    ];
  }
  return [];
}

export const ownChoicesOf = remembered((field: Field): Statement[] =>
  readChoices(descriptionOf(field.schema), field),
);

/** The values that a field takes, by its schema or else by its description. */
export function knownValuesOf(field: Field): JsonValue[] {
  return valuesOf(ownChoicesOf(field)[0]?.rule ?? field.schema);
}

/** "Fields to include. One of: …" is closed, whatever the words before its cue. */
function leadOf({ lead }: WrittenList): string {
  const cue = EXHAUSTIVE.exec(lead);
  if (!cue) return lead.replace(/\bto (include|match|start|end)\b/gi, "");
  const before = lead.slice(0, cue.index);
  return /^(if|when|for|unless)\b/i.test(lead)
    ? "if"
    : (before.split(/[,:(]/).at(-1) ?? "") + cue[0];
}

function defaultOf(text: string, { schema }: Field): string | undefined {
  if (schema.default != null && schema.default !== "") return String(schema.default);
  const stated = /\bdefault(?::| is|s to) ['"`]+([\w.-]+)['"`]/i.exec(text)?.[1];
  return stated && withoutQuotes(stated);
}

/** In "Economy, business or first", only the sentence gives the first value its capital. */
function withoutCapital(list: WrittenList): WrittenList {
  const [first = "", ...others] = list.items;
  const isAccident =
    list.lead === "" && !list.isLiteral && others.every((item) => /^[a-z]/.test(item));
  return isAccident && /^[A-Z][a-z]/.test(first)
    ? { ...list, items: [first.toLowerCase(), ...others] }
    : list;
}

function numbersOf({ items, lead }: WrittenList): number[] | undefined {
  if (!items.every((item) => /^-?\d+(\.\d+)?$/.test(item))) return undefined;
  // Two numbers are more often the ends of a scale, or special values, than the only choices.
  const isClosed = EXHAUSTIVE.test(lead) || (items.length > 2 && OFFERS.test(lead));
  return isClosed && !/\b(between|range|from|scale)\b|\d/i.test(lead)
    ? items.map(Number)
    : undefined;
}

function wordsIn(list: WrittenList, field: Field, fallback?: string): string[] | undefined {
  const { items, lead, isLiteral } = list;
  if (items.some((item) => NOT_A_VALUE.test(item))) return undefined;
  if (field.schema.type === undefined && items.every((item) => /^(true|false|\d+)$/.test(item))) {
    return undefined;
  }
  // "'Sheet1' or '0'" shows two kinds of value.
  if (items.length === 2 && items.filter((item) => /^\d+$/.test(item)).length === 1)
    return undefined;
  const isFreeText = FREE_TEXT.has(stemOf(wordsOf(field.name).at(-1) ?? ""));
  const describesKind = !isLiteral && items.some((item) => KINDS_OF_VALUE.has(item.toLowerCase()));
  if (EXHAUSTIVE.test(lead)) {
    return isLiteral || isCategory(field.name) || !(describesKind || isFreeText)
      ? items
      : undefined;
  }
  if (!OFFERS.test(lead) || isFreeText) return undefined;
  if (isLiteral || (fallback !== undefined && items.includes(fallback))) return items;
  // "Markdown or HTML" in running text is a description; after a colon or a bracket it is a list.
  const isSetApart =
    /(?:[:=([{–—-]|\b(?:be|either|only|set to|pick|choose|accepts?|supports?)) ?$/i.test(lead);
  if (isCategory(field.name)) return isSetApart || /(^|by )$/.test(lead) ? items : undefined;
  const isWholeSentence = lead === "" && items.length > 2 && / or /.test(list.quote);
  if (isWholeSentence && !describesKind) return items;
  // "Labels (replace, add or remove)" says what can be done to them.
  return isSetApart &&
    !describesKind &&
    !items.every(isPlainVerb) &&
    (items.length > 2 || /(:|either) $/i.test(lead))
    ? items
    : undefined;
}
