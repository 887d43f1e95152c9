import { addTo } from "../../json/buckets.ts";
import type { JsonValue } from "../../json/value.ts";
import { wordSet, wordsOf } from "../../text/words.ts";
import { descriptionOf, type Parameter, typesOf } from "../places.ts";
import { knownValuesOf } from "../prose/choices.ts";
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

export function selectorOf(tool: LintedTool): Selector | undefined {
  // A root union declares its discriminator once in each branch.
  const valuesByName = new Map<string, JsonValue[]>();
  for (const parameter of tool.parameters) {
    addTo(valuesByName, parameter.name, knownValuesOf(parameter));
  }
  for (const parameter of tool.parameters) {
    const values = new Set(valuesByName.get(parameter.name)?.flat());
    const operations = [...values].filter((value) => typeof value === "string");
    const selector = { parameter, operations, effects: new Set(operations.map(effectOfOperation)) };
    if (choosesOperation(selector, tool)) return selector;
  }
  return undefined;
}

export function mixesReadsWithWrites(effects: ReadonlySet<Effect | undefined>): boolean {
  return effects.has("read") && effects.has("write");
}

function choosesOperation({ parameter, operations, effects }: Selector, tool: LintedTool): boolean {
  const name = wordsOf(parameter.name).join(" ");
  const isNamedSo = NAMES_OPERATION.test(name);
  const mayBeNamedSo = isNamedSo || MAY_NAME_OPERATION.test(name);
  if (operations.length < 2 && !mayBeNamedSo) return false;
  if (isData(parameter, name, tool)) return false;
  if (operations.length === 0) return isNamedSo && takesAnyOperation(parameter, tool);

  const verbs = operations.flatMap((operation) => verbOfOperation(operation) ?? []);
  const distinct = new Set(verbs);
  const areMostlyVerbs = verbs.length * 2 > operations.length;
  if (!mayBeNamedSo) {
    const core = verbs.filter((verb) => CORE.has(verb));
    const mixes = mixesReadsWithWrites(new Set(verbs.filter(isPlainVerb).map(effectOfVerb)));
    return areMostlyVerbs && ((mixes && !isSpecific(tool)) || new Set(core).size === CORE.size);
  }
  if (operations.length < 2 || verbs.length === 0)
    return isNamedSo && operations.length > 3 && !isSpecific(tool);
  if (mixesReadsWithWrites(effects) && (isNamedSo || areMostlyVerbs)) return true;
  if (!(isNamedSo || areMostlyVerbs)) return false;
  if (
    verbs.length === operations.length &&
    verbs.every((verb) => MANNERS.has(verb)) &&
    operations.every((operation) => wordsOf(operation).length === 1)
  )
    return false;
  // Two opposites, such as approve and reject, are one decision.
  if (operations.length === 2) return verbs.some((verb) => CORE.has(verb)) && distinct.size === 2;
  return isNamedSo
    ? distinct.size > 1 || !isSpecific(tool) || areMostlyVerbs
    : areMostlyVerbs && (distinct.size > 2 || verbs.some(isPlainVerb));
}

/** Whether the tool's own name says what it does, as "manage" and "run" do not. */
export function isSpecific({ nameWords }: LintedTool): boolean {
  const verb = verbIn(nameWords);
  return (
    verb !== undefined &&
    !/^(manage|handle|do|run|execute|exec|perform|process|invoke|call|request|use)$/.test(verb)
  );
}

function isData({ schema }: Parameter, name: string, tool: LintedTool): boolean {
  if (NAMES_DATA.test(name) || DESCRIBES_DATA.test(descriptionOf(schema))) return true;
  return isSpecific(tool) && HOLDS_OPERATIONS.test(tool.nameWords.join(" "));
}

function takesAnyOperation({ name, schema }: Parameter, tool: LintedTool): boolean {
  const isText = schema.type === undefined || typesOf(schema).join() === "string";
  // A command line is reported as a blob, and a function may be a piece of code.
  return (
    isText &&
    !schema.pattern &&
    !/^(command|cmd|function)$/.test(name) &&
    !(isSpecific(tool) && name === "endpoint")
  );
}
