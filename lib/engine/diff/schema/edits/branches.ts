import { canonicalJson } from "../../../json/digest.ts";
import type { JsonValue } from "../../../json/value.ts";
import type { CoreNode, CoreType } from "../../../schema/core.ts";
import { declarationsIn } from "../../../schema/shape.ts";
import { appendPath } from "../../../text/field-path.ts";
import { listOf } from "../../../text/phrases.ts";
import { sharedCount, similarityOf } from "../../../text/words.ts";
import { code } from "../../change.ts";
import { ALL_TYPES, describersOf, isSameNode, partsOf, possibleTypes } from "../nodes.ts";
import { nounOfTypes, sayChoices, sayValue } from "../sentences.ts";

/** What tells one branch of a union from another. */
export interface Branch {
  node: CoreNode;
  path: string;
  types: readonly CoreType[];
  values?: readonly JsonValue[];
  fields: Set<string>;
  required: Set<string>;
  /** The fields that have one possible value, with that value as JSON. */
  tags: Map<string, string>;
}

function valuesOf(nodes: readonly CoreNode[]): readonly JsonValue[] | undefined {
  return nodes.find(({ values }) => values)?.values;
}

export function branchOf(node: CoreNode, path: string, nodes = partsOf([node])): Branch {
  const tags = new Map<string, string>();
  for (const [name, field] of declarationsIn(nodes)) {
    const values = valuesOf(partsOf(field));
    if (values?.length === 1) tags.set(name, canonicalJson(values[0]));
  }
  return {
    node,
    path,
    types: possibleTypes([node]),
    values: valuesOf(nodes),
    fields: new Set(declarationsIn(describersOf(nodes)).keys()),
    required: new Set(nodes.flatMap(({ required = [] }) => required)),
    tags,
  };
}

/** Empty for a branch that neither a discriminator nor listed values name. */
export function identityOf({ tags, values }: Branch): string {
  if (values) return canonicalJson(values);
  return tags.size > 0 ? canonicalJson(Object.fromEntries(tags)) : "";
}

function namesOf({ fields, required }: Branch): Set<string> {
  return new Set([...fields, ...required]);
}

/** Up to 5 for types, fields and required names, and far more for a discriminator or a twin. */
export function resemblance(before: Branch, after: Branch): number {
  const types = { before: new Set(before.types), after: new Set(after.types) };
  if (sharedCount(types.before, types.after) === 0) return 0;
  let score = similarityOf(types.before, types.after);
  for (const [name, value] of before.tags) {
    if (!after.tags.has(name)) continue;
    if (after.tags.get(name) !== value) return 0;
    score += 10;
  }
  if (before.values && after.values) {
    const listed = new Set(before.values.map(canonicalJson));
    if (!after.values.some((value) => listed.has(canonicalJson(value)))) return 0;
    score += 10;
  }
  const [oldNames, newNames] = [namesOf(before), namesOf(after)];
  const isUnrelated =
    oldNames.size > 0 && newNames.size > 0 && sharedCount(oldNames, newNames) === 0;
  if (isUnrelated) return 0;
  score += oldNames.size + newNames.size === 0 ? 2 : 3 * similarityOf(oldNames, newNames);
  score += similarityOf(before.required, after.required);
  return isSameNode(before.node, after.node) ? score + 100 : score;
}

function tagClause({ path }: Branch, [name, value]: [string, string]): string {
  return `${code(appendPath(path, name))} is ${sayValue(JSON.parse(value))}`;
}

/** Says which branch is meant: "`kind` is "wire"". */
export function conditionOf(branch: Branch, siblings: readonly Branch[]): string | undefined {
  const others = siblings.filter((sibling) => sibling !== branch);
  const tag = [...branch.tags].find(([name, value]) =>
    others.some(({ tags }) => tags.get(name) !== value),
  );
  if (tag) return tagClause(branch, tag);
  const name = [...branch.required].find((field) =>
    others.every(({ required }) => !required.has(field)),
  );
  if (name !== undefined) return `${code(appendPath(branch.path, name))} is given`;
  return undefined;
}

/** Completes "can also be". */
export function nounOf(branch: Branch): string {
  const { values, tags, required, fields, types } = branch;
  if (values) return sayChoices(values);
  const [tag] = tags;
  if (tag) return `an object where ${tagClause({ ...branch, path: "" }, tag)}`;
  const names = [...(required.size > 0 ? required : fields)];
  if (names.length > 0) return `an object with ${listOf(names.map(code), "and", 4)}`;
  const noun = types.length === ALL_TYPES.length ? "a value" : nounOfTypes(types);
  const format = partsOf([branch.node]).find((node) => node.format)?.format;
  return format?.noun ?? `${noun} of the form in branch ${branch.node.pointer.split("/").at(-1)}`;
}
