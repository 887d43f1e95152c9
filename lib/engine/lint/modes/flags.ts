import { listOf } from "../../text/phrases.ts";
import { stemOf, wordsOf } from "../../text/words.ts";
import { descriptionOf, type Parameter, typesOf } from "../places.ts";
import type { Report } from "../rule.ts";
import type { LintedTool } from "../tool.ts";
import { effectOfVerb, isDestructive, isPlainVerb } from "../verbs.ts";
import { isSpecific, MIXED } from "./selector.ts";

const FLAG_PREFIX = /^(?:also|and|do|should|then) /;
/** What may follow a flag's verb. Any other object makes it an option, as in `remove_scripts`. */
const FLAG_ENDING = /^(?:after|if|when|on|as|once|read|seen|them|it|all|matching|matches|results)$/;
const FILTERS = /\b(?:filter|only|include)/i;
const EDITING = /^(?:update|edit|modify|manage|set|save)$/;

/** The job that a flag such as `delete` or `mark_as_read` turns on. */
function jobOf({ name, schema }: Parameter, tool: LintedTool): string | undefined {
  const type = typesOf(schema).join();
  const [verb = "", next] = wordsOf(name).join(" ").replace(FLAG_PREFIX, "").split(" ");
  // A catch-all may take one object for each job, as `create_event` beside `delete_event`.
  if (type === "object") return isPlainVerb(verb) && !isSpecific(tool) ? verb : undefined;
  if (type !== "boolean" || FILTERS.test(descriptionOf(schema))) return undefined;
  const isJob = isPlainVerb(verb) || verb === "archive" || verb === "mark";
  const isOfTool =
    next === undefined ||
    verb === "mark" ||
    FLAG_ENDING.test(next) ||
    tool.nameWords.map(stemOf).includes(stemOf(next));
  return isJob && isOfTool ? verb : undefined;
}

/** Flags that make a read write, make an edit delete, or each start another job. */
export function reportFlags(tool: LintedTool): Report | undefined {
  const flags = tool.parameters.flatMap((flag) => {
    const job = jobOf(flag, tool);
    return job === undefined ? [] : [{ job, name: `"${flag.name}"`, pointer: flag.place.pointer }];
  });
  const { verb } = tool;
  const writing = flags.find(({ job }) => effectOfVerb(job) === "write");
  if (writing && isPlainVerb(verb) && effectOfVerb(verb) === "read") {
    return { pointer: writing.pointer, message: `With ${writing.name}, the tool ${MIXED}.` };
  }

  const areSeveral = new Set(flags.map(({ job }) => job)).size > 1 && !isSpecific(tool);
  const culprits = areSeveral
    ? flags
    : flags.filter(({ job }) => isDestructive(job) && EDITING.test(verb));
  const [first] = culprits;
  if (!first) return undefined;
  const names = culprits.map(({ name }) => name);
  return {
    pointer: first.pointer,
    message: `Setting ${listOf(names, "or", 4)} turns on another job. Make each a tool of its own.`,
  };
}
