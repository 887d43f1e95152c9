import {
  getOwn,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  jsonEqual,
  omitKeys,
  setOwn,
} from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { WORDING } from "../../shared/shapes.ts";
import { wordsOf } from "../../text/words.ts";
import { descriptionOf, flatten, listAt, propertiesOf, requiredOf, valuesOf } from "../places.ts";
import { claimsOf } from "../prose/claims.ts";
import { covers } from "../prose/enforce.ts";
import type { LintedTool } from "../tool.ts";
import type { Selector } from "./selector.ts";

/** The arguments of one operation. Gives nothing when a rule about the selector cannot be settled. */
export function specialise(
  tool: LintedTool,
  selector: Selector,
  operation: string,
): SchemaObject | undefined {
  const [root] = tool.inputPlaces;
  if (!root) return undefined;
  const choice = { tool, name: selector.parameter.name, operation };
  const stated = claimsOf(tool)
    .filter(
      ({ kind, target, rule }) =>
        kind === "condition" && target === root && holds(rule.if, choice) !== undefined,
    )
    .map(({ rule }) => settle(rule, choice));
  const settled = stated.reduce(merge, settle(root.schema, choice));

  const required = requiredOf(settled).filter((name) => name !== choice.name);
  const rest = omitKeys(settled, ["properties", "required", "$defs", "definitions"]);
  if (mentions(rest, choice.name)) return undefined;
  const rules = [rest, required, omitKeys(tool.policy as JsonObject, ["neverInvent"])];

  const properties = Object.entries(propertiesOf(settled)).flatMap(
    ([name, schema]): [string, JsonValue][] => {
      if (name === choice.name || schema === false) return [];
      if (!isJsonObject(schema)) return [[name, schema]];
      const owners = operationsNamedIn(descriptionOf(schema), selector);
      const isOthers = owners.length > 0 && !owners.includes(operation);
      if (isOthers && !mentions(rules, name)) return [];
      return [[name, withoutRemarksOn(selector, schema)]];
    },
  );
  const schema = { ...settled, properties: Object.fromEntries(properties), required };
  return required.length > 0 ? schema : omitKeys(schema, ["required"]);
}

/**
 * The policy of one operation. A confirmation that waits for the selector would never be asked for
 * again, so it is settled here. Gives nothing when it cannot be.
 */
export function specialisePolicy(
  tool: LintedTool,
  selector: Selector,
  operation: string,
): JsonObject | undefined {
  const policy = tool.policy as JsonObject;
  const { name } = selector.parameter;
  if (!mentions(policy.confirmWhen, name)) return policy;
  const confirms = holds(policy.confirmWhen, { tool, name, operation });
  if (confirms === undefined) return undefined;
  return confirms ? { ...policy, confirmWhen: {} } : omitKeys(policy, ["confirmWhen"]);
}

function mentions(value: JsonValue | undefined, name: string): boolean {
  return JSON.stringify(value ?? null).includes(JSON.stringify(name));
}

interface Choice {
  tool: LintedTool;
  name: string;
  operation: string;
}

/** Whether a condition that tests the selector alone holds for the operation. */
function holds(condition: JsonValue | undefined, choice: Choice): boolean | undefined {
  if (!isJsonObject(condition)) return undefined;
  const named = [...Object.keys(propertiesOf(condition)), ...requiredOf(condition)];
  const isOnlyOfSelector =
    Object.keys(omitKeys(condition, ["properties", "required"])).length === 0 &&
    named.every((name) => name === choice.name);
  return isOnlyOfSelector ? admits(condition, choice) : undefined;
}

function admits(schema: SchemaObject, { tool, name, operation }: Choice): boolean | undefined {
  const test = flatten(propertiesOf(schema)[name], tool.input);
  const isNegated = isJsonObject(test.not);
  const values = valuesOf(isJsonObject(test.not) ? test.not : test);
  return values.length === 0 ? undefined : values.includes(operation) !== isNegated;
}

/** Resolves the conditions and the unions that depend on the selector alone. */
function settle(schema: SchemaObject, choice: Choice): SchemaObject {
  let settled = schema;
  const outcome = holds(schema.if, choice);
  if (outcome !== undefined) {
    const consequence = outcome ? schema.then : schema.else;
    settled = omitKeys(settled, ["if", "then", "else"]);
    if (isJsonObject(consequence)) settled = merge(settled, settle(consequence, choice));
  }
  for (const keyword of ["oneOf", "anyOf"]) {
    const branches = listAt(schema, keyword).map((branch) =>
      omitKeys(flatten(branch, choice.tool.input), ["$ref"]),
    );
    const [chosen, ...others] = branches.filter((branch) => admits(branch, choice) !== false);
    if (!chosen || others.length > 0 || branches.length < 2) continue;
    const own = omitKeys(chosen, ["title", "description"]);
    settled = merge(omitKeys(settled, [keyword]), settle(own, choice));
  }
  const members = listAt(schema, "allOf");
  if (members.length === 0 || !members.every(isJsonObject)) return settled;
  return members
    .map((member) => settle(member, choice))
    .reduce(merge, omitKeys(settled, ["allOf"]));
}

/** Both schemas' rules. A keyword that they disagree on goes under `allOf`. */
function merge(base: SchemaObject, added: SchemaObject): SchemaObject {
  const properties: JsonObject = { ...propertiesOf(base) };
  for (const [name, schema] of Object.entries(propertiesOf(added))) {
    setOwn(properties, name, mergeField(getOwn(properties, name), schema));
  }
  const required = [...new Set([...requiredOf(base), ...requiredOf(added)])];
  const rest = omitKeys(added, ["properties", "required"]);
  const clashes = Object.keys(rest).some((key) => key in base && !jsonEqual(base[key], rest[key]));
  return {
    ...base,
    ...(Object.keys(properties).length > 0 && { properties }),
    ...(required.length > 0 && { required }),
    ...(clashes ? { allOf: [...listAt(base, "allOf"), rest] } : rest),
  };
}

/** An operation may reword a field or narrow it. Every other rule about the field stays. */
function mergeField(known: JsonValue | undefined, added: JsonValue): JsonValue {
  if (known === false || added === true) return known ?? added;
  if (!isJsonObject(known) || !isJsonObject(added)) return added;
  const isReplaced = (keyword: string): boolean => {
    if (keyword === "default" || WORDING.includes(keyword)) return true;
    if (keyword === "required") return false;
    if (keyword !== "enum") return covers(added, keyword, known[keyword] ?? null);
    return listAt(added, keyword).every((value) => listAt(known, keyword).includes(value));
  };
  const additions = omitKeys(added, Object.keys(added).filter(isReplaced));
  return merge({ ...known, ...omitKeys(added, Object.keys(additions)) }, additions);
}

const SCOPING =
  /\b(?:required|only|used|needed|applies|applicable|valid)\b[^.]{0,100}?\b(?:for|when|if|with|by)\b([^.]*)|\(for ([^()]*)\)|^for ([^:,]*)[:,]/i;
const EXCEPTING = /\b(?:not|except|unless|other than|optional|otherwise|all)\b/i;

/** The operations that a parameter's description reserves it for. */
function operationsNamedIn(description: string, { operations }: Selector): string[] {
  if (EXCEPTING.test(description)) return [];
  return description.split(/(?<=\.)\s/).flatMap((sentence) => {
    const scope = SCOPING.exec(sentence)?.slice(1).join(" ") ?? "";
    const words: string[] = scope.toLowerCase().match(/\w+(?:[.-]\w+)*/g) ?? [];
    return operations.filter((operation) => words.includes(operation.toLowerCase()));
  });
}

/** "Required when action is delete" means nothing once there is no action. */
function withoutRemarksOn(selector: Selector, schema: SchemaObject): SchemaObject {
  if (typeof schema.description !== "string") return schema;
  const isRemark = (text: string): boolean =>
    SCOPING.test(text) &&
    selector.operations.some((operation) =>
      wordsOf(text).join(" ").includes(wordsOf(operation).join(" ")),
    );
  const description = schema.description
    .replace(/ ?\([^()]*\)/g, (aside) => (isRemark(aside) ? "" : aside))
    .split(/(?<=\.\s)/)
    .filter(
      (sentence) => !(isRemark(sentence) && /^(required|only|used|needed|applies)/i.test(sentence)),
    )
    .join("")
    .trimEnd();
  return description === "" ? omitKeys(schema, ["description"]) : { ...schema, description };
}
