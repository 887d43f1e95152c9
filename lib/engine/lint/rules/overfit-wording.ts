import { remembered } from "../../schema/remember.ts";
import { casesOf } from "../../selection/cases.ts";
import { createRanker } from "../../selection/ranker.ts";
import { searchTermsOf } from "../../selection/terms.ts";
import { excerptOf, listOf } from "../../text/phrases.ts";
import { stemOf, termsOf, wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import { descriptionOf, fieldAt, labelOf, typesOf, valuesOf } from "../places.ts";
import { knownValuesOf } from "../prose/choices.ts";
import type { Field } from "../prose/statement.ts";
import { isRelativeTime, relativeTimeIn, takesAnyTime } from "../relative-time.ts";
import type { LintRule, LintScope, Report } from "../rule.ts";
import type { LintedTool } from "../tool.ts";
import { effectOfVerb, isVerb } from "../verbs.ts";

const date = { type: "string", format: "date-time" };

export const overfitWording: LintRule = {
  id: "overfit-wording",
  severity: "warning",
  summary: "The tool suits one phrasing of a request, and not its neighbours.",
  reason:
    'A tool built for "today" has no answer to "this morning". The rule finds relative times in ' +
    "choices, flags, names and purposes where no date can be given, descriptions that wait for exact " +
    "words, prompts that are all alike, and prompts whose words lead clearly to another tool.",
  readsSharedTypes: true,
  bad: {
    contracts: [
      exampleTool("list_orders", "Lists orders.", { period: { enum: ["today", "this_week"] } }),
    ],
  },
  good: { contracts: [exampleTool("list_orders", "Lists orders.", { since: date, until: date })] },

  *check(tool, scope) {
    yield* checkRelativeTimes(tool);
    yield* checkTriggerPhrase(tool);
    yield* checkVariety(tool);
    yield* checkSelection(tool, scope);
  },
};

const MAY_NAME_A_TIME = /day|night|week|month|quarter|year|hour|last|past|td\b|tomorrow/i;
const OPEN_TO_OTHERS = /e\.g|example|such as|like\b|etc\b|natural/i;
/** "7d" is a relative time where it says how far to look back, and not how long something lasts. */
const SPAN = /^\d+ ?(?:[mhdwy]|mo|hours?|days?)$/;
const NEIGHBOUR = /^(?:current|previous|prior|last|next)$/i;
const LOOKS_BACK =
  /^(?:(?:time|date) )?(?:range|lookback|since)$|^time ?frame$|^(?:time|lookback) window$|^window$/;
const IS_A_LENGTH =
  /interval|candle|\bbars?\b|granular|bucket|aggregat|rolling|moving|limit|retention|duration/i;
const ONLY_ILLUSTRATES =
  /default|e\.g|example|such as|like\b|including|current (?:day|week|month|year)|["(]/i;
const MAY_SET_A_TIME =
  /time|date|day|week|month|year|hour|minute|period|range|window|when|query|filter/i;
const ADVICE = "Take a start and an end instead.";

function* checkRelativeTimes(tool: LintedTool): Iterable<Report> {
  const presets = tool.inputPlaces
    .filter(({ role }) => role === "property" || role === "item")
    .map((place) => ({ place, times: presetsOf(fieldAt(place)) }))
    .filter(({ times }) => times.length > 0);
  const inName = relativeTimeIn(tool.nameWords);
  const fixedTo = inName ?? timeInPurposeOf(tool);
  // Beside a date, a preset is only a convenience.
  if ((presets.length === 0 && !fixedTo) || tool.inputPlaces.some(takesAnyTime)) return;

  for (const { place, times } of presets) {
    yield {
      pointer: place.pointer,
      message: `${labelOf(place)} offers only ${listOf(times, "and", 4)}, so a request for any other time has no answer. ${ADVICE}`,
    };
  }
  if (fixedTo && presets.length === 0) {
    const message = `The tool is fixed to "${fixedTo}", so a request for any other time has no answer. ${ADVICE}`;
    yield { pointer: inName ? "/name" : "/description", message };
  }
}

/** "Lists the orders placed yesterday", on a tool that reads and takes nothing to vary it. */
function timeInPurposeOf({ description, verb, parameters }: LintedTool): string | undefined {
  const [purpose = ""] = description.split(/\.\s|\n|;/, 1);
  if (effectOfVerb(verb) !== "read" || ONLY_ILLUSTRATES.test(purpose)) return undefined;
  const mayVary = parameters.some(({ name }) => MAY_SET_A_TIME.test(name));
  return mayVary ? undefined : relativeTimeIn(wordsOf(purpose));
}

function presetsOf(field: Field): string[] {
  const { name, schema } = field;
  if (typesOf(schema).join() === "boolean") {
    const time = relativeTimeIn(wordsOf(name));
    return time ? [`"${time}"`] : [];
  }
  const values = choicesOf(field);
  const looksBack =
    LOOKS_BACK.test(wordsOf(name).join(" ")) && !IS_A_LENGTH.test(descriptionOf(schema));
  const isPeriod = /^(?:period|week|month|quarter|year)$/.test(wordsOf(name).at(-1) ?? "");
  const times = values.filter(
    (value) =>
      isRelativeTime(value) ||
      (looksBack && SPAN.test(value)) ||
      (isPeriod && NEIGHBOUR.test(value)),
  );
  return times.length * 2 >= values.length || times.length > 1
    ? times.map((time) => excerptOf(time))
    : [];
}

/** The choices that a schema, a plain pattern or a description lists. */
function choicesOf(field: Field): string[] {
  const { schema } = field;
  const alternatives = /^\^\((?:\?:)?([\w |-]+)\)\$$/.exec(String(schema.pattern))?.[1];
  if (alternatives !== undefined) return alternatives.split("|");
  const description = descriptionOf(schema);
  if (valuesOf(schema).length === 0 && !MAY_NAME_A_TIME.test(description)) return [];
  const known = knownValuesOf(field).filter((value) => typeof value === "string");
  if (known.length > 0 || OPEN_TO_OTHERS.test(description)) return known;
  const phrases = description.replace(/^.*:|\.$/g, "").split(/,? or |, /);
  const areTimes = phrases.every((phrase) => wordsOf(phrase).length <= 3 && isRelativeTime(phrase));
  return phrases.length > 1 && areTimes ? phrases : [];
}

const TRIGGER_PHRASE =
  /\b(?:only (?:use |call |use this |call this |use this tool )?(?:when|if) the user (?:says|types|writes|asks)|(?:when|if) the user (?:says|types|writes|asks) exactly|(?:exact|triggered by the) (?:phrase|words|wording)):? ["'“‘][^"”\n]{2,80}["'”’]/i;

/** One quoted request and nothing else. A list of them shows the need by example. */
const SOLE_PHRASE = /\bwhen the user (?:says|types):? (?:"[^"\n]{2,80}"|'[^'\n]{2,80}')(?=\.?$)/i;

function* checkTriggerPhrase({ description }: LintedTool): Iterable<Report> {
  const quote = (TRIGGER_PHRASE.exec(description) ?? SOLE_PHRASE.exec(description))?.[0];
  if (quote === undefined || !/\b(?:user|triggered)\b/i.test(description)) return;
  yield {
    pointer: "/description",
    message: `The description waits for exact words (${quote}). Describe the need instead.`,
  };
}

/** The share of a typical prompt's words that every other prompt has too. */
const ALIKE = 0.6;
const ALIKE_AS_A_PAIR = 0.75;

function* checkVariety({ contract }: LintedTool): Iterable<Report> {
  const prompts = casesOf(contract).filter(({ selects, rewordedFrom }) => selects && !rewordedFrom);
  if (prompts.length < 2) return;
  const texts = prompts.map(({ text }) => text);
  const sameness = Math.max(
    samenessOf(texts.map((text) => wordsOf(text).map(stemOf))),
    samenessOf(texts.map(termsOf)),
  );
  if (sameness < (prompts.length === 2 ? ALIKE_AS_A_PAIR : ALIKE)) return;
  yield {
    pointer: "/prompts",
    message: `The ${prompts.length} prompts are all worded alike, so they test one phrasing. Ask for the same thing in other words.`,
  };
}

function samenessOf(prompts: string[][]): number {
  const sets = prompts.map((words) => new Set(words));
  const common = [...(sets[0] ?? [])].filter((word) => sets.every((words) => words.has(word)));
  const total = sets.reduce((sum, words) => sum + words.size, 0);
  // One shared word is the subject, which every prompt may well name.
  return common.length < 2 ? 0 : (common.length * sets.length) / total;
}

/** Each prompt is ranked against every tool. No agent should be shown more tools than this. */
const MOST_TOOLS_RANKED = 300;
/** Ranking by words is rough, so a written prompt must lose by this factor to be reported. */
const CLEAR_LEAD = 2;

const rankerOf = remembered(({ tools }: LintScope) =>
  createRanker(tools.map((tool) => tool.contract)),
);

function* checkSelection(tool: LintedTool, scope: LintScope): Iterable<Report> {
  if (scope.tools.length < 2 || scope.tools.length > MOST_TOOLS_RANKED) return;
  const reported = new Set<string>();
  for (const { text, pointer, selects, rewordedFrom } of casesOf(tool.contract)) {
    if (!selects || reported.has(pointer)) continue;
    const matches = rankerOf(scope)(text);
    const [best] = matches;
    if (!best || best.tool === tool.name) continue;
    const own = matches.find((match) => match.tool === tool.name);
    const naming = searchTermsOf(best.tool);
    const lures = best.terms.filter((term) => !own?.terms.includes(term));
    const isLured =
      lures.length > 1 || lures.some((term) => naming.includes(term) && !isVerb(term));
    const hasTurned =
      rewordedFrom !== undefined && rankerOf(scope)(rewordedFrom)[0]?.tool === tool.name;
    if (!hasTurned && !(isLured && best.score >= CLEAR_LEAD * (own?.score ?? 0))) continue;
    reported.add(pointer);
    const wording = rewordedFrom === undefined ? "The prompt" : "The nearby wording";
    yield {
      pointer,
      message: `${wording} ${excerptOf(text, 100)} selects ${best.tool}, by the words that they share. Describe this tool in the words that people use.`,
    };
  }
}
