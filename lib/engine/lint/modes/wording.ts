import { listOf } from "../../text/phrases.ts";
import { stemOf } from "../../text/words.ts";
import { withoutExamples } from "../prose/sentences.ts";
import type { Report } from "../rule.ts";
import type { LintedTool } from "../tool.ts";
import { effectOfVerb, isDestructive, isPlainVerb, isVerb } from "../verbs.ts";
import { MIXED, mixesReadsWithWrites } from "./selector.ts";

/** The first word of each clause, where a description lists what the tool does. */
const CLAUSE_START =
  /(?:^|[,:;/] ?|\b(?:and|or|can|also|(?:tool|this|it|used?) to|lets you) )(?!(?:and|or|can|also)\b)([a-z]+)/gi;

const SIDE_EFFECT =
  /\b(?:and|then) (?:also )?((?:marks|overwrites|clears|resets|archives|consumes) (?:it|them))\b/;

/** A name or an opening sentence that lists several jobs. */
export function reportWording({ nameWords, verb, description }: LintedTool): Report | undefined {
  const [opening = ""] = description.split(/\.\s|\n/, 1);
  const clauses = withoutExamples(opening)
    .replace(/\([^()]*\)/g, "")
    .replace(/\b(look)s? up\b/i, "$1up");
  const series = [...withoutListedThings(clauses).matchAll(CLAUSE_START)].map(([, word = ""]) =>
    word.toLowerCase(),
  );
  const joined = nameWords.some((word) => word === "and" || word === "or") ? [nameWords] : [];
  for (const words of [...joined, series]) {
    const verbs = [...new Set(words.flatMap((word) => plainVerbOf(word) ?? []))];
    const mixes = mixesReadsWithWrites(new Set(verbs.map(effectOfVerb)));
    const deletes = verbs.some(isDestructive);
    // "Get or create" and "find and replace" are each one job.
    const overwrites = deletes || verbs.some((verb) => /^(update|write|set|modify)$/.test(verb));
    const areSeveral = verbs.length > 2 ? mixes || deletes : mixes && overwrites;
    if (!areSeveral) continue;
    return {
      pointer: words === nameWords ? "/name" : "/description",
      message: `The tool does several jobs (${listOf(verbs)})${mixes ? `, and ${MIXED}` : ""}. Make each a tool of its own.`,
    };
  }
  const sideEffect = SIDE_EFFECT.exec(clauses)?.[1];
  if (sideEffect === undefined || !isPlainVerb(verb) || effectOfVerb(verb) !== "read")
    return undefined;
  return { pointer: "/description", message: `The tool also ${sideEffect}, and so ${MIXED}.` };
}

/** In "for an issue, project, update or document", an update is a thing. */
function withoutListedThings(clauses: string): string {
  return clauses.replace(/, ([a-z]+)(?:, (?:or |and )?[a-z]+)+/g, (list, first: string) =>
    formsOf(first).some(isVerb) ? list : "",
  );
}

/** "creates" and "creating" give "create". */
function plainVerbOf(word: string): string | undefined {
  return word.endsWith("ed") ? undefined : formsOf(word).find(isPlainVerb);
}

function formsOf(word: string): string[] {
  const stem = stemOf(word);
  return [word, stem, `${stem}e`];
}
