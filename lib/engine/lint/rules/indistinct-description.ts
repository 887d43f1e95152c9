import { addTo } from "../../json/buckets.ts";
import { remembered } from "../../schema/remember.ts";
import { searchTermsOf } from "../../selection/terms.ts";
import { listOf } from "../../text/phrases.ts";
import { similarityOf, wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import type { LintRule, LintScope } from "../rule.ts";
import type { LintedTool } from "../tool.ts";

const FILLER = new Set(searchTermsOf("information info details data record system tool use"));
/** These say nothing, unless they set one thing apart from "all". */
const POINTING = new Set(searchTermsOf("given specified specific provided"));
const PREPOSITION = / (?:for|from|to|in|of|on|by|with|about) /;
const ALIKE = 0.8;
/** A tool is compared with this many that open as it does, which keeps the work linear. */
const MOST_COMPARED = 8;

function meaningOf(text: string): string[] {
  const terms = searchTermsOf(text).filter((term) => !FILLER.has(term));
  return terms.includes("all") ? terms : terms.filter((term) => !POINTING.has(term));
}

const termsOfTool = remembered((tool: LintedTool) => new Set(meaningOf(tool.description)));

function firstSentenceOf(description: string): string {
  return description.trim().split(/\.\s|\n/, 1)[0] ?? "";
}

const openingOf = remembered(({ description }: LintedTool): string =>
  meaningOf(firstSentenceOf(description)).sort().join(),
);

const toolsByOpening = remembered(({ tools }: LintScope) => {
  const buckets = new Map<string, LintedTool[]>();
  for (const tool of tools) {
    const opening = openingOf(tool);
    if ((buckets.get(opening)?.length ?? 0) < MOST_COMPARED) addTo(buckets, opening, tool);
  }
  return buckets;
});

/** Two long descriptions may differ by one word, if it is the word that their names differ by. */
function areAlike(left: LintedTool, right: LintedTool): boolean {
  const [ours, theirs] = [termsOfTool(left), termsOfTool(right)];
  if (similarityOf(ours, theirs) < ALIKE) return false;
  if (contrasts(left, right) || contrasts(right, left)) return false;
  if (objectOf(left) !== objectOf(right)) return false;
  const naming = meaningOf(`${left.name} ${right.name}`);
  return naming.every((term) => ours.has(term) === theirs.has(term));
}

/**
 * What the first sentence acts on, in the singular or the plural as it is written. "The tags of a
 * task" and "the tasks of a tag" have the same words and different objects.
 */
function objectOf({ description }: LintedTool): string | undefined {
  return firstSentenceOf(description)
    .split(PREPOSITION)
    .map((phrase, index) => wordsOf(phrase).slice(index === 0 ? 1 : 0))
    .map((words) => words.findLast((word) => meaningOf(word).length > 0))
    .find((word) => word !== undefined);
}

function contrasts({ description }: LintedTool, other: LintedTool): boolean {
  return (
    description.includes(other.name) && /\b(prefer|instead|unlike|rather)\b/i.test(description)
  );
}

const byNumber = exampleTool("get_customer", "Gets a customer's details.");

export const indistinctDescription: LintRule = {
  id: "indistinct-description",
  severity: "warning",
  summary: "The description cannot be told from a neighbour's.",
  reason:
    "The model picks between the two at random. Synonyms such as get and retrieve count as one " +
    "word. Say what sets each apart.",
  bad: { contracts: [byNumber, exampleTool("find_customer", "Retrieves details of a customer.")] },
  good: { contracts: [byNumber, exampleTool("find_customer", "Finds customers by name.")] },

  *check(tool, scope) {
    if (openingOf(tool) === "") return;
    const twins = (toolsByOpening(scope).get(openingOf(tool)) ?? [])
      .filter((other) => other.name !== tool.name && areAlike(tool, other))
      .map(({ name }) => name);
    if (twins.length === 0) return;
    yield {
      pointer: "/description",
      message: `The description cannot be told from that of ${listOf(twins, "or", 3)}.`,
    };
  },
};
