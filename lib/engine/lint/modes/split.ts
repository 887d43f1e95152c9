import type { Contract } from "../../contract/types.ts";
import { appendPointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue, omitKeys } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { searchTermsOf } from "../../selection/terms.ts";
import { listOf } from "../../text/phrases.ts";
import { capitalise, stemOf, wordSet, wordsOf } from "../../text/words.ts";
import { descriptionOf } from "../places.ts";
import type { LintScope } from "../rule.ts";
import type { LintedTool } from "../tool.ts";
import type { Fix } from "../types.ts";
import { effectOfVerb, isDestructive, isPlainVerb } from "../verbs.ts";
import { effectOfOperation, type Selector, verbOfOperation } from "./selector.ts";
import { specialise, specialisePolicy } from "./specialise.ts";

const MOST_PARTS = 12;
const GENERIC = wordSet(`
  manage manager management handle handler do execute perform process tool api action actions
  operation operations op ops admin crud lifecycle or and run trigger`);

/** One contract for each operation, each with only the parameters that it takes. */
export function split(tool: LintedTool, selector: Selector, scope: LintScope): Fix | undefined {
  const { operations } = selector;
  if (selector.parameter.place.path.length > 1) return undefined;
  if (operations.length < 2 || operations.length > MOST_PARTS) return undefined;
  const parts = operations.map((operation) => partFor(operation, tool, selector));
  if (!parts.every((part) => part !== undefined)) return undefined;
  const names = parts.map(({ name }) => name);
  const isFree = (name: string): boolean => name === tool.name || !scope.byName.has(name);
  if (new Set(names).size < names.length || !names.every(isFree)) return undefined;

  const [first, ...newContracts] = parts;
  const fields: JsonObject = { ...first } as JsonObject;
  const edits = [...new Set([...Object.keys(tool.contract), ...Object.keys(fields)])].map((key) => {
    const pointer = appendPointer("", key);
    return Object.hasOwn(fields, key) ? { pointer, value: fields[key] } : { pointer };
  });
  return { title: `Split it into ${listOf(names)}`, edits, newContracts };
}

function partFor(operation: string, tool: LintedTool, selector: Selector): Contract | undefined {
  const inputSchema = specialise(tool, selector, operation);
  const policy = specialisePolicy(tool, selector, operation);
  if (!inputSchema || !policy) return undefined;
  const words = wordsFor(operation, tool);
  const { name } = selector.parameter;
  const isFor = (value: JsonValue | undefined): boolean =>
    (selector.operations.find((other) => other === value) ?? selector.operations[0]) === operation;

  const examples = tool
    .entriesOf("examples")
    .filter(({ entry }) => isFor(isJsonObject(entry.arguments) ? entry.arguments[name] : undefined))
    .map(({ entry }) =>
      isJsonObject(entry.arguments)
        ? { ...entry, arguments: omitKeys(entry.arguments, [name]) }
        : entry,
    );
  const prompts = tool
    .entriesOf("prompts")
    .map(({ entry }) => entry)
    .filter(({ text }) => isFor(selector.operations.find((other) => asksFor(String(text), other))));

  return {
    ...omitKeys(tool.contract as JsonObject, ["title", "annotations", "examples", "prompts"]),
    name: words.join("_"),
    description: glossOf(operation, selector.parameter.schema) ?? `${capitalise(words.join(" "))}.`,
    inputSchema,
    ...annotationsFor(operation, tool),
    ...(tool.contract.policy && { policy }),
    ...(examples.length > 0 && { examples }),
    ...(prompts.length > 0 && { prompts }),
  } as Contract;
}

/** "create" on `manage_user` gives create_user, and "get_diff" on `pull_request_read` keeps both. */
function wordsFor(operation: string, { nameWords }: LintedTool): string[] {
  const [verb = "", ...rest] = wordsOf(operation);
  const said = [verb, ...rest].map(stemOf);
  const object = nameWords.filter(
    (word) => !GENERIC.has(word) && !isPlainVerb(word) && !said.includes(stemOf(word)),
  );
  return verb === verbOfOperation(operation)
    ? [verb, ...object, ...rest]
    : [...object, verb, ...rest];
}

function asksFor(text: string, operation: string): boolean {
  return searchTermsOf(text).includes(searchTermsOf(operation)[0] ?? "");
}

/** The line about one operation in a list such as "- 'add': adds a comment". */
function glossOf(operation: string, schema: SchemaObject): string | undefined {
  for (const line of descriptionOf(schema).split("\n")) {
    const [, value, gloss] =
      /^(?:[-*]|\d+\.)?\s*['"`]?([\w.-]+)['"`]?(?::| [–—-]) (.+)/.exec(line.trim()) ?? [];
    if (value === operation && gloss) return capitalise(gloss);
  }
  return undefined;
}

/** A part keeps its tool's hints unless its verb shows them to be wrong. */
function annotationsFor(operation: string, { annotations }: LintedTool): Partial<Contract> {
  const verb = verbOfOperation(operation) ?? "";
  const kept = omitKeys(annotations as JsonObject, ["title"]);
  // `get_and_delete` is no read.
  const effects = new Set(wordsOf(operation).filter(isPlainVerb).map(effectOfVerb));
  if (!isPlainVerb(verb) || effects.size > 1)
    return Object.keys(kept).length > 0 ? { annotations: kept } : {};
  if (effectOfOperation(operation) === "read") {
    return { annotations: { ...omitKeys(kept, ["destructiveHint"]), readOnlyHint: true } };
  }
  return {
    annotations: {
      ...kept,
      readOnlyHint: false,
      ...(isDestructive(verb) && { destructiveHint: true }),
    },
  };
}
