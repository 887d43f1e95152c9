import { listOf } from "../../text/phrases.ts";
import { stemOf, wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import { isFreeForm } from "../free-form.ts";
import { isSpecific, mixesReadsWithWrites, type Selector, selectorOf } from "../modes/selector.ts";
import { split } from "../modes/split.ts";
import { descriptionOf, type Parameter, typesOf } from "../places.ts";
import { withoutExamples } from "../prose/sentences.ts";
import type { LintRule, LintScope, Report } from "../rule.ts";
import type { LintedTool } from "../tool.ts";
import { effectOfVerb, isDestructive, isPlainVerb, verbIn } from "../verbs.ts";

const user = { user_id: { type: "string" } };
const MIXED = "mixes reads with writes, so no client can tell a safe call from a harmful one";

export const godTool: LintRule = {
  id: "god-tool",
  severity: "warning",
  summary: "One tool does several jobs, behind a mode flag or a free-form blob.",
  reason:
    "Its schema cannot say which fields go with which job, and its annotations, scopes and " +
    "confirmation must suit the most dangerous one. A choice that is only a filter, a manner " +
    "(append or replace) or one decision (approve or reject) is not reported.",
  fix:
    "Splits a tool whose operations are listed into one contract for each, with its own " +
    "parameters, examples and hints. The server must then offer the new tools.",
  bad: {
    contracts: [
      exampleTool("manage_user", "Manages a user.", {
        action: { enum: ["get", "delete"] },
        ...user,
      }),
    ],
  },
  good: {
    contracts: [
      exampleTool("get_user", "Reads a user.", user),
      exampleTool("delete_user", "Deletes a user.", user),
    ],
  },

  *check(tool, scope) {
    const selector = selectorOf(tool);
    const report = selector
      ? reportSelector(selector, tool, scope)
      : (reportBlob(tool) ?? reportFlags(tool) ?? reportWording(tool));
    if (report) yield report;
  },
};

function reportSelector(selector: Selector, tool: LintedTool, scope: LintScope): Report {
  const { parameter, operations, effects } = selector;
  const choice =
    operations.length === 0
      ? "names the operation in free text"
      : `chooses among ${operations.length} operations (${listOf(operations, "and", 4)})`;
  const mixing = mixesReadsWithWrites(effects) ? `, and ${MIXED}` : "";
  const fix = split(tool, selector, scope);
  return {
    pointer: parameter.place.pointer,
    message: `"${parameter.name}" ${choice}${mixing}. Make each a tool of its own.`,
    ...(fix && { fix }),
  };
}

const BLOB_NAME =
  /^(?:payload|params|parameters|args|arguments|data|body|input|request|options|config|json)$/;
const VARIES =
  /\b(?:depend(?:s|ing|ent)? on the (?:action|operation|command|mode|method|task)|(?:operation|action|command)-specific)\b/i;
const ANYTHING =
  /\b(?:any|arbitrary|all kinds of) (?:kind of |type of )?(?:[\w-]+ ){0,2}?(?:operations?|actions?|commands?|SQL|statements?|requests?|endpoints?|API calls?)\b|\b(?:do|does|handles?) (?:anything|everything)\b/i;
const DOES_ANYTHING = /\b(?:run|execut|perform|send|mak|do(?:es)?\b|call|handl)/i;
const WRITING_SQL = /\bSELECT\b.{0,30}\b(?:INSERT|UPDATE|DELETE|DROP)\b/;
const READ_ONLY = /\bread[- ]only\b|\b(?:not allowed|rejected|refused|forbidden|blocked)\b/i;

function isBlob({ schema }: Parameter): boolean {
  const isEncoded = typesOf(schema).join() === "string" && /\bJSON\b/.test(descriptionOf(schema));
  return isEncoded || isFreeForm(schema);
}

function reportBlob(tool: LintedTool): Report | undefined {
  const { parameters, description, annotations } = tool;
  const isGeneric = !isSpecific(tool);
  const blob = parameters.find((parameter) => {
    if (!isBlob(parameter)) return false;
    if (VARIES.test(`${description} ${descriptionOf(parameter.schema)}`)) return true;
    const isAllThereIs = parameters.every(
      (other) => other === parameter || /^(command|cmd|method|path|type)$/.test(other.name),
    );
    return isGeneric && isAllThereIs && (BLOB_NAME.test(parameter.name) || parameters.length === 1);
  });
  if (blob) {
    const message = `"${blob.name}" is a free-form blob that decides what the tool does. Make each operation a tool, with its own fields.`;
    return { pointer: blob.place.pointer, message };
  }

  const text = [description, ...parameters.map(({ schema }) => descriptionOf(schema))].join("\n");
  if (annotations.readOnlyHint === true || READ_ONLY.test(text)) return undefined;
  const [opening = ""] = description.split(/\.\s|\n\n/, 1);
  const [anything] =
    (DOES_ANYTHING.test(opening) ? ANYTHING.exec(opening) : null) ?? WRITING_SQL.exec(text) ?? [];
  if (anything === undefined || parameters.length === 0) return undefined;
  return {
    pointer: "/description",
    message: `The tool runs whatever it is given ("${anything}"), and ${MIXED}.`,
  };
}

const FLAG_PREFIX = /^(?:also|and|do|should|then) /;
/** What may follow a flag's verb. Any other object makes it an option, as in `remove_scripts`. */
const FLAG_ENDING = /^(?:after|if|when|on|as|once|read|seen|them|it|all|matching|matches|results)$/;

/** The job that a flag such as `delete` or `mark_as_read` turns on. */
function jobOf({ name, schema }: Parameter, { nameWords }: LintedTool): string | undefined {
  if (
    typesOf(schema).join() !== "boolean" ||
    /\b(filter|only|include)/i.test(descriptionOf(schema))
  )
    return undefined;
  const [verb = "", next] = wordsOf(name).join(" ").replace(FLAG_PREFIX, "").split(" ");
  const isOfTool =
    next === undefined || FLAG_ENDING.test(next) || nameWords.map(stemOf).includes(stemOf(next));
  return isOfTool && (isPlainVerb(verb) || verb === "archive" || verb === "mark")
    ? verb
    : undefined;
}

function reportFlags(tool: LintedTool): Report | undefined {
  const flags = tool.parameters.flatMap((flag) => {
    const job = jobOf(flag, tool);
    return job === undefined ? [] : [{ job, name: `"${flag.name}"`, pointer: flag.place.pointer }];
  });
  const verb = verbIn(tool.nameWords) ?? "";
  const writing = flags.find(({ job }) => effectOfVerb(job) === "write");
  if (writing && isPlainVerb(verb) && effectOfVerb(verb) === "read") {
    return { pointer: writing.pointer, message: `With ${writing.name}, the tool ${MIXED}.` };
  }
  const deleting = flags.find(({ job }) => isDestructive(job));
  const isSeveral = new Set(flags.map(({ job }) => job)).size > 1 && !isSpecific(tool);
  const first =
    deleting && /^(update|edit|modify|manage|set|save)$/.test(verb)
      ? deleting
      : isSeveral
        ? flags[0]
        : undefined;
  if (!first) return undefined;
  const names = listOf(
    flags.map(({ name }) => name),
    "or",
    4,
  );
  return {
    pointer: first.pointer,
    message: `Setting ${names} turns on another job. Make each a tool of its own.`,
  };
}

/** The first word of each clause, where a description lists what the tool does. */
const CLAUSE_START =
  /(?:^|[,:;/] ?|\b(?:and|or|can|also|(?:tool|this|it|used?) to|lets you) )(?!(?:and|or|can|also)\b)([a-z]+)/gi;

function reportWording({ nameWords, description }: LintedTool): Report | undefined {
  const [opening = ""] = description.split(/\.\s|\n/, 1);
  const clauses = withoutExamples(opening)
    .replace(/\([^()]*\)/g, "")
    .replace(/\b(look)s? up\b/i, "$1up");
  const series = [...clauses.matchAll(CLAUSE_START)].map(([, word = ""]) => word.toLowerCase());
  const joined = nameWords.some((word) => word === "and" || word === "or") ? [nameWords] : [];
  for (const words of [...joined, series]) {
    const verbs = [...new Set(words.flatMap((word) => plainVerbOf(word) ?? []))];
    const mixes = mixesReadsWithWrites(new Set(verbs.map(effectOfVerb)));
    // "Get or create" and "find and replace" are each one job.
    const isSeveral =
      verbs.length > 2 ||
      (mixes &&
        verbs.some((verb) => isDestructive(verb) || /^(update|write|set|modify)$/.test(verb)));
    if (!isSeveral || !(mixes || verbs.some(isDestructive))) continue;
    return {
      pointer: words === nameWords ? "/name" : "/description",
      message: `The tool does several jobs (${listOf(verbs)})${mixes ? `, and ${MIXED}` : ""}. Make each a tool of its own.`,
    };
  }
  return undefined;
}

/** "creates" and "creating" give "create". */
function plainVerbOf(word: string): string | undefined {
  const stem = stemOf(word);
  return word.endsWith("ed") ? undefined : [word, stem, `${stem}e`].find(isPlainVerb);
}
