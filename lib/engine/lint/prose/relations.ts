import type { SchemaObject } from "../../schema/types.ts";
import { type Condition, type Reading, readCondition } from "./conditions.ts";
import { type Demand, readDemand, subjectOf } from "./demands.ts";
import { readLoosely, speaksOfRequirement, triggerIn } from "./loose.ts";
import { hasMention, MENTION, MENTIONS } from "./mentions.ts";
import { inUsualWords } from "./paraphrases.ts";
import { GIVEN, presenceOf } from "./predicates.ts";
import {
  allowedOnlyWhen,
  allRequired,
  appliesUnless,
  appliesWhen,
  forbiddenWhen,
  schemaOf,
} from "./rule-forms.ts";
import { sentencesOf, withoutExamples } from "./sentences.ts";
import type { Statement } from "./statement.ts";

const MAY_STATE_RELATION =
  /requir|mandatory|need|necessary|compulsory|must|should|ha(s|ve) to|only|either|exclusive|can(no|')t|\bnot\b|n't|never|together|one of|at least one|compatible|conflict|forbid|disallow|unless|provide|specify|supply|pass\b|omit|depends|accompan|except|without|sure|always|remember|obligatory|demand|leave|\bgive|\binclude|expect|explain|capped|limited|exactly one/i;

const CONNECTIVE =
  /(?:^|,? )(whenever|when|if|unless|except (?:when|if|for)|for|without|(?:together |along |in combination |in conjunction )?with|alongside|in|on|as|(?=(?:above|over|below|under) ))(?: |\b)/gi;
const OPENING = /^(?:note: |important: )?(whenever|when|if|unless|for|without|with|in|on) /i;
const CONDITION_END = new RegExp(
  `[,:] (?:then )?| then | (?=${MENTION}|you |(?:provide|specify|supply|pass|include) )`,
  "g",
);
const AFTERTHOUGHT =
  /(?:,? (?:and |but )?(?:otherwise|else|ignored|omit(?:ted)? (?:it )?otherwise|(?<!required and )optional|forbidden|not allowed|defaults?)\b|,? (?:and|but) (?:must|is|should|cannot)\b|, (?:in which case|which|so)\b|,? (?:because|so (?:that|the|we|it))\b| [–—-] ).*$/i;
const ACCEPTED = "(?:allowed|accepted|permitted|possible)";
const NEEDS = new RegExp(
  `^(.*?)\\b(?:also )?(?:requires?|needs?|depends on|(?:is|are) (?:only ${ACCEPTED}|${ACCEPTED} only) (?:with|if|when)|must (?:also )?(?:be accompanied by|include|have|come with|provide|specify|supply|set|give)|(?:must|has to|needs to) (?:always )?be (?:${GIVEN}|combined|paired) (?:together with|along with|in (?:combination|conjunction) with|with|alongside))(?: that)? (.+?)(?: (?:to (?:also )?be|being|is) ${GIVEN})?(?: too| as well)?$`,
  "i",
);
/** A mention may have words of its own in front, as in "a compliance approval code". */
const ONLY_MENTIONS = new RegExp(`^(?:either |(?:an?|the) (?:[a-z']+ ){1,2})?(${MENTIONS})$`, "i");
/** Where "a needs b, and c needs d" divides. A closing "and either c or d" is no clause. */
const PARALLEL_CLAUSE = new RegExp(
  `, (?:and|but|while|whereas) (?!either ${MENTIONS}$)|(?<=\\b(?:needs?|requires?) [^,]+)(?:,| and) (?=[^,]+ (?:needs?|requires?) )`,
);
const NOT_BOTH =
  /[.;] (?:but )?not both\b|\((?:(?:but )?not both|exactly one)\)|[.;,] \w+ing both is (?:an error|rejected|invalid|not allowed)/gi;
const CAP =
  /^(.+?) (?:(?:is|are) (?:capped at|limited to)|(?:cannot|can't|must not|may not) exceed) (.+)$/i;
const BAN = new RegExp(
  `^(.+?) (?:cannot|can't|must not|may not) (?:include|have|carry|specify|set) (${MENTIONS})$`,
  "i",
);
const ASIDE = new RegExp(`(${MENTION})?\\*? ?\\(([^()]*)\\)`, "g");

export function mayStateRelation(text: string): boolean {
  return MAY_STATE_RELATION.test(text);
}

/** The conditions and dependencies that a text states among an object's fields. */
export function readRelations(text: string, reading: Reading): Statement[] {
  // "Provide a or b; not both" is one thought.
  const joined = text.replace(NOT_BOTH, ", not both");
  return sentencesOf(joined.replace(" , not both", ", not both"))
    .filter((sentence) => mayStateRelation(sentence) && !isInvolved(sentence))
    .flatMap((quote) =>
      rulesIn(quote, reading).map((rule) => ({ kind: "condition", quote, rule })),
    );
}

/** Each connective is tried as the start of a condition, and no reader follows this many. */
const MOST_CONNECTIVES = 8;

function isInvolved(sentence: string): boolean {
  return (sentence.match(CONNECTIVE)?.length ?? 0) > MOST_CONNECTIVES;
}

function rulesIn(sentence: string, reading: Reading): SchemaObject[] {
  const { mentions, self } = reading;
  const masked = mentions.mask(inUsualWords(withoutExamples(sentence)).replace(/[.;!]$/, ""), self);
  // Only a cap can be stated without naming a field.
  if (!self && !hasMention(masked) && !CAP.test(masked)) return [];
  const asides = [...masked.matchAll(ASIDE)].map(([, mark, aside = ""]) =>
    // In a tool's description, "iban (required for wire)" speaks of the field before the bracket.
    readClause(aside, { mentions, self: self ?? mentions.fieldsIn(mark ?? "")[0] }),
  );
  const main = masked.replace(ASIDE, "$1").replace(/,required$/, ", required");
  const whole = readClause(main, reading);
  const parts = whole
    ? [whole]
    : main.split(PARALLEL_CLAUSE).map((part) => readClause(part, reading));
  const rules = [...parts, ...asides].filter((rule) => rule !== undefined);

  // Beside a value or a threshold, a bare "is required" has lost its condition.
  const conditional = rules.filter((rule) => rule.required === undefined);
  const mayHideCondition =
    rules.length > 0 ? conditional.length < rules.length : speaksOfRequirement(masked, reading);
  const trigger = mayHideCondition ? triggerIn(masked, reading) : [];
  if (trigger.length === 0) return rules;
  const guessed = conditional.length === 0 ? readLoosely(masked, trigger, reading) : undefined;
  return guessed ? [guessed] : conditional;
}

function readClause(text: string, reading: Reading): SchemaObject | undefined {
  const read = (clause: string): SchemaObject | undefined =>
    readOpeningCondition(clause, reading) ??
    readClosingCondition(clause, reading) ??
    (OPENING.test(clause) ? undefined : readUnconditional(clause, reading)) ??
    readNeeds(clause, reading) ??
    readCap(clause, reading) ??
    readBan(clause, reading) ??
    readReservation(clause, reading);
  const clause = text.trim();
  const shortened = clause.replace(AFTERTHOUGHT, "");
  return read(clause) ?? (shortened === clause ? undefined : read(shortened));
}

/** "If a is set, b is required". */
function readOpeningCondition(clause: string, reading: Reading): SchemaObject | undefined {
  const [opening, connective = ""] = OPENING.exec(clause) ?? [];
  if (opening === undefined) return undefined;
  const rest = clause.slice(opening.length);
  for (const cut of [...rest.matchAll(CONDITION_END)].slice(0, MOST_CONNECTIVES)) {
    const demand = readDemand(rest.slice(cut.index + cut[0].length), reading);
    const condition = demand && readCondition(rest.slice(0, cut.index), reading);
    if (demand && condition) return ruleFor(demand, connective, condition);
  }
  return undefined;
}

/** "b is required if a is set". */
function readClosingCondition(clause: string, reading: Reading): SchemaObject | undefined {
  if (OPENING.test(clause)) return undefined;
  for (const cut of clause.matchAll(CONNECTIVE)) {
    const [before, connective = ""] = [clause.slice(0, cut.index), cut[1]];
    // "a must be used with b" makes a need b, which is the reverse of "a is required with b".
    if (/with|alongside/i.test(connective) && /(?<!not |only )be \w+$/i.test(before)) {
      if (/\b(must|has to|needs to)( always)? be \w+$/i.test(before)) continue;
    }
    const demand = readDemand(before, reading);
    const condition = demand && readCondition(clause.slice(cut.index + cut[0].length), reading);
    if (demand && condition) return ruleFor(demand, connective, condition);
  }
  return undefined;
}

function readUnconditional(clause: string, reading: Reading): SchemaObject | undefined {
  // A condition that was not understood must not be dropped, leaving a stricter rule.
  if (/\b(if|when|unless|otherwise)\b/i.test(clause)) return undefined;
  const demand = readDemand(clause, reading);
  return demand?.kind === "rule" && !demand.needsCondition ? demand.rule : undefined;
}

/** "Requires b", "a requires b" and "Transfers over 10,000 require b". */
function readNeeds(clause: string, reading: Reading): SchemaObject | undefined {
  const [, before, needed = ""] = NEEDS.exec(clause) ?? [];
  if (before === undefined || /\b(not|n't|never|may|might) $/i.test(before)) return undefined;
  const list = ONLY_MENTIONS.exec(needed)?.[1];
  const demand = list !== undefined && readDemand(`${list} required`, reading);
  const rule = demand && demand.kind === "rule" ? demand : undefined;

  const trigger = before.trim() === "" ? undefined : readCondition(before, reading);
  if (trigger && rule) return ruleFor(rule, "when", trigger);

  const subject =
    trigger?.facts.length === 1 && !trigger.facts[0]?.test
      ? trigger.facts.map(({ field }) => field)
      : subjectOf(before, reading)?.fields;
  if (!subject) return before === "" && /^requires/i.test(clause) ? rule?.rule : undefined;
  if (rule) return ruleFor(rule, "when", { facts: subject.map(presenceOf), needs: "any" });
  const isOfField = new RegExp(`^${MENTION}`).test(needed);
  const condition = isOfField
    ? readCondition(needed.replace(/ to be /, " is "), reading)
    : undefined;
  return condition && ruleFor({ kind: "only", fields: subject }, "when", condition);
}

/** "Wire transfers are capped at 50,000". */
function readCap(clause: string, reading: Reading): SchemaObject | undefined {
  const [, cases, limit] = CAP.exec(clause) ?? [];
  if (cases === undefined || limit === undefined) return undefined;
  const condition = readCondition(cases, reading);
  const cap = readCondition(`at most ${limit}`, reading);
  if (!condition?.facts.every(({ test }) => test) || cap?.facts.length !== 1) return undefined;
  const { properties = {} } = schemaOf(cap, false);
  const fields = cap.facts.map(({ field }) => field);
  return ruleFor({ kind: "rule", rule: { properties }, fields }, "when", condition);
}

/** "Card payments must not include iban". Said of a field, the same words are about its text. */
function readBan(clause: string, reading: Reading): SchemaObject | undefined {
  const [, cases, list = ""] = BAN.exec(clause) ?? [];
  const condition = cases === undefined ? undefined : readCondition(cases, reading);
  if (!condition?.facts.every(({ test }) => test)) return undefined;
  return ruleFor({ kind: "forbidden", fields: reading.mentions.fieldsIn(list) }, "when", condition);
}

/** "Wire transfers only". */
function readReservation(clause: string, reading: Reading): SchemaObject | undefined {
  const [, cases] = /^(?:for )?(.+) only$/i.exec(clause) ?? [];
  const condition = cases && reading.self ? readCondition(cases, reading) : undefined;
  if (!reading.self || !condition?.facts.every(({ test }) => test)) return undefined;
  return ruleFor({ kind: "only", fields: [reading.self] }, "when", condition);
}

function ruleFor(
  demand: Demand,
  connective: string,
  condition: Condition,
): SchemaObject | undefined {
  const isCircular = condition.facts.some(({ field }) => demand.fields.includes(field));
  if (isCircular) return undefined;
  const isException = /^(unless|except|without)/i.test(connective);
  if (demand.kind === "rule") {
    return isException
      ? appliesUnless(demand.rule, condition)
      : appliesWhen(demand.rule, condition);
  }
  if (demand.kind === "optional") {
    return isException ? appliesWhen(allRequired(demand.fields), condition) : undefined;
  }
  return (demand.kind === "only") === isException
    ? forbiddenWhen(demand.fields, condition)
    : allowedOnlyWhen(demand.fields, condition);
}
