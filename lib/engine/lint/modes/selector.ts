import { bucketsOf } from "../../json/buckets.ts";
import { wordSet, wordsOf } from "../../text/words.ts";
import { descriptionOf, fieldAt, listAt, type Parameter, typesOf, valuesOf } from "../places.ts";
import { claimsOf } from "../prose/claims.ts";
import type { LintedTool } from "../tool.ts";
import { type Effect, effectOfVerb, isPlainVerb, isVerb, verbIn } from "../verbs.ts";

/** A parameter whose value chooses what the tool does. */
export interface Selector {
  parameter: Parameter;
  /** Empty when it takes any text. */
  operations: string[];
  effects: Set<Effect | undefined>;
}

const NAMES_OPERATION =
  /^(?:sub ?)?(?:action|operation|op|command|cmd|verb|intent|function|endpoint)(?: (?:type|name))?$|^\w+ (?:action|operation|op)$/;
const MAY_NAME_OPERATION = /^(?:method|mode|task|http method)$/;
const NAMES_KIND = /(?:^| )(?:type|kind)$/;
/** A value that is searched for, granted or subscribed to is data, even when it is a verb. */
const NAMES_DATA =
  /\b(?:permission|access|scope|role|right|privilege|grant|capability|event|trigger|filter|status|state|level|policy|on|if|strategy|sort|order)s?\b/;
const DESCRIBES_DATA =
  /\b(?:filter|only (?:return|include|show|list)|(?:restrict|limit|narrow)s? (?:\w+ ){0,2}to|to (?:check|match|look for|search for|allow|grant|deny|log|record|audit)|that (?:was|were|triggers?|fires?))\b/i;
const HOLDS_OPERATIONS =
  /\b(?:permission|access|authoriz|authoris|audit|event|log|histor|activit|webhook|rule|polic|trigger|monitor|mock|route)/;
/** Ways of making one change, as opposed to different changes. */
const MANNERS = wordSet(`
  append prepend replace overwrite rewrite insert upsert merge squash rebase write set add remove
  increment decrement skip ignore fail`);
const CORE = wordSet("create update delete");

export function verbOfOperation(operation: string): string | undefined {
  const words = wordsOf(operation);
  return verbIn(words) ?? words.findLast(isVerb);
}

export function effectOfOperation(operation: string): Effect | undefined {
  return effectOfVerb(verbOfOperation(operation) ?? "");
}

/** The values that a parameter takes, by its schema or by any description. */
function operationsOf(declarations: Parameter[], tool: LintedTool): string[] {
  const listed = declarations.flatMap(({ schema }) => valuesOf(schema));
  const stated = claimsOf(tool)
    .filter(({ target }) => declarations.some(({ place }) => place === target))
    .flatMap(({ rule }) => listAt(rule, "enum"));
  const values = new Set(listed.length > 0 ? listed : stated);
  return [...values].filter((value) => typeof value === "string");
}

/** The top-level arguments, and the fields of an object that is the only one. */
function candidatesIn({ parameters, inputPlaces }: LintedTool): Parameter[] {
  if (parameters.length !== 1) return parameters;
  const wrapped = inputPlaces
    .filter(({ role, path }) => role === "property" && path.length === 2)
    .map(fieldAt);
  return [...parameters, ...wrapped];
}

export function selectorOf(tool: LintedTool): Selector | undefined {
  // A root union declares its discriminator once in each branch.
  for (const declarations of bucketsOf(candidatesIn(tool), ({ name }) => name).values()) {
    const parameter = declarations[0] as Parameter;
    const operations = operationsOf(declarations, tool);
    const selector = { parameter, operations, effects: new Set(operations.map(effectOfOperation)) };
    if (choosesOperation(selector, tool)) return selector;
  }
  return undefined;
}

export const MIXED =
  "mixes reads with writes, so no client can tell a safe call from a harmful one";

export function mixesReadsWithWrites(effects: ReadonlySet<Effect | undefined>): boolean {
  return effects.has("read") && effects.has("write");
}

/** The more plainly a parameter is named for it, the less its values need to show. */
function choosesOperation(selector: Selector, tool: LintedTool): boolean {
  const { parameter, operations } = selector;
  const name = wordsOf(parameter.name).join(" ");
  const isNamedSo = NAMES_OPERATION.test(name);
  if (operations.length === 1 || (operations.length === 0 && !isNamedSo)) return false;
  if (isData(parameter, name, tool) || isStoredMethod(operations, tool)) return false;
  if (operations.length === 0) return takesAnyOperation(parameter, tool);
  if (operations.every((operation) => MANNERS.has(operation))) return false;

  const verbs = operations.flatMap((operation) => verbOfOperation(operation) ?? []);
  if (isNamedSo && operations.length > 2 && !isSpecific(tool)) return true;
  const mayBeNamedSo = isNamedSo || MAY_NAME_OPERATION.test(name);
  // On a tool named after a thing alone, a plain verb among the choices shows what they all are.
  const plainCount = verbs.filter(isPlainVerb).length;
  if (operations.length > 2 && !isSpecific(tool) && plainCount >= (mayBeNamedSo ? 1 : 2))
    return true;
  if (verbs.length * 2 <= operations.length) return false;
  if (mayBeNamedSo && !isSpecific(tool)) return true;
  if (isNamedSo || (mayBeNamedSo && verbs.some(isPlainVerb)))
    return areSeveralJobs(selector, verbs);
  if (isCatchAll(tool) && NAMES_KIND.test(name)) return areSeveralJobs(selector, verbs);
  const plainEffects = new Set(verbs.filter(isPlainVerb).map(effectOfVerb));
  const usualVerbs = verbs.map((verb) => (verb === "insert" ? "create" : verb));
  const hasCore = [...CORE].every((verb) => usualVerbs.includes(verb));
  return hasCore || (mixesReadsWithWrites(plainEffects) && !isSpecific(tool));
}

function areSeveralJobs({ operations, effects }: Selector, verbs: string[]): boolean {
  if (mixesReadsWithWrites(effects)) return true;
  // Two opposites, such as approve and reject, are one decision.
  return operations.length > 2 || (verbs[0] !== verbs[1] && verbs.some((verb) => CORE.has(verb)));
}

/** Whether the tool's own name says what it does, as "manage" and "run" do not. */
export function isSpecific(tool: LintedTool): boolean {
  const { verb } = tool;
  if (verb === "" || isCatchAll(tool)) return false;
  return !/^(do|run|execute|exec|perform|process|invoke|call|request|use)$/.test(verb);
}

/** A name such as `manage_orders` or `file_ops`. */
function isCatchAll({ nameWords, verb }: LintedTool): boolean {
  if (verb === "manage" || verb === "handle") return true;
  return !isPlainVerb(verb) && /^(ops|operations|manager|tool|admin)$/.test(nameWords.at(-1) ?? "");
}

function isData({ schema }: Parameter, name: string, tool: LintedTool): boolean {
  if (NAMES_DATA.test(name) || DESCRIBES_DATA.test(descriptionOf(schema))) return true;
  const subject = tool.nameWords.join(" ");
  return /\bfeedback\b/.test(subject) || (isSpecific(tool) && HOLDS_OPERATIONS.test(subject));
}

/** `create_request` and `update_monitor` save an HTTP method, and make no call with it. */
function isStoredMethod(operations: string[], { verb }: LintedTool): boolean {
  const areMethods = operations.includes("GET") && operations.includes("POST");
  return areMethods && /^(?:create|add|update|edit|set|save)$/.test(verb);
}

function takesAnyOperation({ name, schema }: Parameter, tool: LintedTool): boolean {
  const isText = schema.type === undefined || typesOf(schema).join() === "string";
  // A command line is reported as a blob, a function may be code, and an intent is a wish.
  return (
    isText &&
    !schema.pattern &&
    !/^(command|cmd|function|intent)$/.test(name) &&
    !(isSpecific(tool) && name === "endpoint")
  );
}
