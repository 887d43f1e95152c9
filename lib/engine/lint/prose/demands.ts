import type { SchemaObject } from "../../schema/types.ts";
import { termsOf } from "../../text/words.ts";
import type { Reading } from "./conditions.ts";
import { MENTION, MENTIONS } from "./mentions.ts";
import { ABOVE } from "./numbers.ts";
import { GIVEN, readPredicate } from "./predicates.ts";
import { allOrNone, allRequired, atMostOne, schemaOf, someRequired } from "./rule-forms.ts";
import type { Field } from "./statement.ts";

/** What a sentence asks for, apart from the condition under which it does. */
export type Demand =
  | { kind: "rule"; rule: SchemaObject; fields: Field[]; needsCondition?: boolean }
  | { kind: "forbidden" | "only" | "optional"; fields: Field[] };

const GIVE = "(?:provide|specify|supply|pass|include|set|send|give)";
const MUST = "(?:must|should|has to|have to|needs? to)";
const REQUIRED = `(?:(?:also |always |only |conditionally )?(?:required|mandatory|needed|necessary|compulsory)|(?:also )?${MUST} (?:also |always |all |both )?be (?:also )?${GIVEN})(?: too| as well| only)?`;
const CANNOT = "(?:cannot|can't|can not|must not|may not|should not|shouldn't|mustn't|must never)";
const ALLOWED = "(?:valid|allowed|permitted|accepted|supported|available|applicable|usable)";
/** What may follow "provide a or b" without changing it. */
const PURPOSE =
  "(?: in (?:the|your|each) (?:request|call|body)| (?:to|for the|as|so) (?!.*\\b(?:if|when|unless)\\b).*)?";

const pattern = (source: string): RegExp => new RegExp(source, "i");
const OF = "(?: of)?(?: the following(?: \\w+)?| these)?:?";
const ENDING = `(?: (?:is |are )?(?:${REQUIRED}|${ALLOWED}|(?:may|can) be ${GIVEN}|${MUST} be non-?empty))?(?: at (?:a time|once))?${PURPOSE}$`;

type GroupForm = [RegExp, (fields: Field[]) => SchemaObject];
const atLeastOne = (fields: Field[]): SchemaObject => someRequired("anyOf", fields);
const exactlyOne = (fields: Field[]): SchemaObject => someRequired("oneOf", fields);
const NOT_BOTH = "(?:,| -| —)? (?:but |and )?(?:not|never) both";

/** Rules over a group of fields. The first that matches counts. */
const GROUP_FORMS: GroupForm[] = [
  [pattern(`\\b(?:exactly one|one and only one)${OF} (${MENTIONS})${ENDING}`), exactlyOne],
  [pattern(`\\b(?:at most|only|no more than|just) one${OF} (${MENTIONS})${ENDING}`), atMostOne],
  [
    pattern(
      `^(?!.*\\b(?:optional|(?:may|can|use[sd]?)\\b)).*?(${MENTIONS})(?: (?:is )?${REQUIRED})?${NOT_BOTH}`,
    ),
    exactlyOne,
  ],
  [pattern(`(${MENTIONS})(?: (?:may|can) be ${GIVEN})?${NOT_BOTH}`), atMostOne],
  [pattern(`(${MENTIONS}) are (?:mutually )?(?:exclusive|incompatible)$`), atMostOne],
  [
    pattern(
      `(${MENTIONS}) ${CANNOT} (?:both be ${GIVEN}|be combined|be (?:both )?${GIVEN} (?:together|simultaneously|at the same time|at once|in the same \\w+))$`,
    ),
    atMostOne,
  ],
  [
    pattern(
      `\\b(?:do not|don't|never|${CANNOT}) (?:${GIVE}|use|combine|mix) (${MENTION} and ${MENTION})(?: together| at the same time)?$`,
    ),
    atMostOne,
  ],
  [
    pattern(
      `(${MENTIONS}) (?:${MUST} (?:always |all |both )?(?:be ${GIVEN}|appear|come|go)|are (?:required|${GIVEN})|go) (?:together|as a pair|in pairs)`,
    ),
    allOrNone,
  ],
  [pattern(`\\b${GIVE} (${MENTIONS})(?: together|,? or neither)`), allOrNone],
  [pattern(`(${MENTIONS}):? (?:${GIVE} )?(?:both or neither|all or none)`), allOrNone],
  [
    pattern(
      `^(?!.*\\b(?:optional|(?:may|can)\\b)).*?\\b(?:at least one|one or more|one)${OF} (${MENTIONS})${ENDING}`,
    ),
    atLeastOne,
  ],
  [
    pattern(
      `^(?!.*\\b(?:optional|may|can\\b)).*?\\beither (?:by )?(${MENTION}(?:, ${MENTION})*,? or ${MENTION}(?: or ${MENTION})*)${ENDING}`,
    ),
    atLeastOne,
  ],
];
/** A group of more than this is a list of fields, and its pairs would be too many to write. */
const LARGEST_GROUP = 8;
/** "Filter with either a or b" shows what can be done, and a call may do neither. */
const OFFERS_USE =
  /\b(?:filter|narrow|restrict|refine|sort|rank|match)\w*|\b(?:order|group)\w* by\b|\breturns? (?:either|one of) $/i;
const INSISTS = pattern(`\\b(?:${MUST}|requir\\w+|mandatory|exactly|at least|provide|specify)\\b`);

const GIVE_FIELDS = pattern(
  `(?:^|(\\byou ${MUST}|^(?:(?:each |every |a |the )?(?:call|request)s? )?${MUST}) )(?:please |also |always )?${GIVE} (?:(?:an?|the) (?:[a-z']+ ){1,2})?(${MENTIONS})(?: too| as well| only)?${PURPOSE}$`,
);
const WITHHOLD_FIELDS = pattern(`^(?:(?:do not|don't|never) (?:${GIVE}|use)|omit) (${MENTIONS})$`);
const BARE_BAN = pattern(`^(?:(?:do not|don't|never) (?:${GIVE}|use|combine)|omit)(?: together)?$`);
const MUST_BE = pattern(`^(.*?)\\b${MUST} (?:also )?be (.+)$`);
const MUST_NOT = pattern(`^(.*?)\\b${CANNOT} (be empty|(?:be )?(?:${ABOVE}) .+)$`);

const SUBJECT_FORMS: [RegExp, "required" | "forbidden" | "only" | "optional"][] = [
  [
    pattern(
      `^(.*?)\\b(?:${CANNOT} be (?:${GIVEN}|combined|true|enabled)|not ${ALLOWED}|(?:must|should) be (?:omitted|absent|left out)|forbidden|disallowed|incompatible|not compatible|conflicts|(?:mutually )?exclusive)(?: together| at the same time)?$`,
    ),
    "forbidden",
  ],
  [
    pattern(
      `^(.*?)\\b(?:only (?:${ALLOWED}|${GIVE}|use)|(?:${ALLOWED}|${GIVE}|use) only|(?:can|may|must|should) only be ${GIVEN}|(?:can|may) be ${GIVEN} only|only)(?: ${MENTION})?(?: together)?$`,
    ),
    "only",
  ],
  [pattern(`^(.*?)\\b(?<!not )${REQUIRED}$`), "required"],
  [pattern(`^(.*?)\\b(?:optional|not (?:required|needed|necessary))$`), "optional"],
];
const NAMED_SUBJECT = pattern(
  `(?:^|[,:–—-] |\\b(?:then|and|but|note that) )(?:\\w+ ){0,2}?(${MENTIONS})$`,
);
const IMPLIED_SUBJECT = /(?:^|[,:([–—-]|\b(?:and|but|then))$/i;

/** Reads masked text that holds no condition. */
export function readDemand(text: string, reading: Reading): Demand | undefined {
  return readGroup(text, reading) ?? readImperative(text, reading) ?? readAbout(text, reading);
}

function readGroup(text: string, { mentions, self }: Reading): Demand | undefined {
  for (const [form, ruleFor] of GROUP_FORMS) {
    const list = form.exec(text)?.[1] ?? "";
    const fields = mentions.fieldsIn(list);
    if (fields.length < 2 || fields.length > LARGEST_GROUP) continue;
    const lead = mentions.unmask(text.slice(0, text.indexOf(list)));
    const needsOne = ruleFor === atLeastOne || ruleFor === exactlyOne;
    if (needsOne && OFFERS_USE.test(lead) && !INSISTS.test(text)) continue;
    // On `sort_by`, "either name or date" offers values, even if fields have those names too.
    const offersValues = self && !fields.includes(self) && !/required|provide|specif/i.test(text);
    return offersValues ? undefined : { kind: "rule", rule: ruleFor(fields), fields };
  }
  return undefined;
}

function requirement(list: string, fields: Field[], needsCondition = false): Demand {
  const isChoice = fields.length > 1 && /\bor\b|\//.test(list);
  const rule = isChoice ? atLeastOne(fields) : allRequired(fields);
  return { kind: "rule", rule, fields, needsCondition: needsCondition && !isChoice };
}

function readImperative(text: string, { mentions, self }: Reading): Demand | undefined {
  const withheld = WITHHOLD_FIELDS.exec(text)?.[1];
  if (withheld) return { kind: "forbidden", fields: mentions.fieldsIn(withheld) };
  if (self && BARE_BAN.test(text)) return { kind: "forbidden", fields: [self] };

  const [, must, list] = GIVE_FIELDS.exec(text) ?? [];
  if (list === undefined) return undefined;
  const fields = mentions.fieldsIn(list);
  if (/ only$/i.test(text)) return { kind: "only", fields };
  // "Set limit to page through results" is advice. "Provide a or b" and "must provide" are not.
  const isAdvice = !must && (/^(set|include)\b/i.test(text) || / (to|so) /.test(text));
  return isAdvice && !/^provide .* or /i.test(text) ? undefined : requirement(list, fields, !must);
}

function readAbout(text: string, reading: Reading): Demand | undefined {
  for (const [form, kind] of SUBJECT_FORMS) {
    const before = form.exec(text)?.[1];
    if (before === undefined) continue;
    const subject = subjectOf(before, reading);
    if (!subject) continue;
    // "Needed" alone is loose talk, as in "needed to sign the request".
    const isLoose = /(needed|necessary)$/i.test(text) || /\bshould\b/i.test(text);
    return kind === "required"
      ? requirement(subject.list, subject.fields, isLoose)
      : { kind, fields: subject.fields };
  }

  return readValueDemand(text, reading);
}

/** "Must be 'wire'", "must not exceed 500" and "must not be empty", which need a condition. */
function readValueDemand(text: string, reading: Reading): Demand | undefined {
  const ban = MUST_NOT.exec(text);
  const [, before, said = ""] = ban ?? MUST_BE.exec(text) ?? [];
  const fields = before === undefined ? [] : (subjectOf(before, reading)?.fields ?? []);
  const [field] = fields;
  if (field && ban && said === "be empty") return requirement("", fields, true);
  const predicate = ban ? said.replace(new RegExp(`^(?:be )?(?:${ABOVE})`), "at most") : said;
  const fact = field && readPredicate(field, reading.mentions.unmask(predicate));
  if (!fact?.test || fields.length > 1) return undefined;
  const { properties = {}, required = [] } = schemaOf({ facts: [fact], needs: "all" }, true);
  // A flag that is left out is not true.
  const rule: SchemaObject = fact.test.const === true ? { properties, required } : { properties };
  return { kind: "rule", rule, fields, needsCondition: true };
}

/** Who "is required": the fields named just before, or else the field being described. */
export function subjectOf(
  before: string,
  { mentions, self }: Reading,
): { list: string; fields: Field[] } | undefined {
  const text = before.replace(/ ?\b(?:is|are|becomes?)(?: also| then)? $/i, "").trim();
  // "All lines must be given" says that a list is replaced whole, and not that it is required.
  if (/\b(?:not|never|no|no longer|n't|neither|nor)$|^(?:no |neither |all \S+$)/i.test(text))
    return undefined;
  // "Whether the field is required" says what a flag means.
  if (/\bwhether\b[^,:(–—]*$/i.test(text)) return undefined;
  // "The 'admin' and 'audit' scopes require…" speaks of some values, and not of the field.
  if (/[*'] \S+$/.test(text)) return undefined;
  const list = NAMED_SUBJECT.exec(text)?.[1];
  if (list !== undefined) return { list, fields: mentions.fieldsIn(list) };
  if (!self) return undefined;
  const lastTerm = termsOf(mentions.unmask(text)).at(-1) ?? "";
  const isSelf = IMPLIED_SUBJECT.test(text) || termsOf(self.name).includes(lastTerm);
  return isSelf ? { list: "", fields: [self] } : undefined;
}
