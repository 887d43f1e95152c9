import { isJsonObject, type JsonValue } from "../../json/value.ts";
import { anyOfNodes, objectWith, objectWithField } from "../../schema/build.ts";
import { type CoreNode, createNode, isFalseNode } from "../../schema/core.ts";
import { acceptorOf } from "../../validate/evaluate.ts";
import { search } from "../search.ts";
import type { LintedTool } from "../tool.ts";
import { areDistinct, type Fields, foreignTo, type Union } from "./branches.ts";

/** A value that fits the branch `first`, and also fits `second` or holds one of its fields. */
export interface Confusion {
  value: JsonValue;
  first: number;
  second: number;
  field?: string;
}

const OBJECT = objectWith([]);

/** A branch that declares nothing new only constrains its parent's fields. */
function addsFields({ common }: Union, { declared }: Fields): boolean {
  return [...declared.keys()].some((name) => !common.declared.has(name));
}

/** Every branch is an object with a required tag of its own, or is a constant of its own. */
function arePlainlyApart({ node, branches, common, discriminator: tag }: Union): boolean {
  const isObject = ({ types }: CoreNode): boolean => types?.join() === "object";
  if (tag !== undefined) {
    return branches.every(
      ({ node: branch, fields }) =>
        fields.declared.has(tag) &&
        (fields.required.has(tag) || common.required.has(tag)) &&
        (isObject(branch) || isObject(node)),
    );
  }
  return areDistinct(branches.map((branch) => branch.node.values));
}

/**
 * An honest value for one branch that fits another too. A value with both branches' fields is not
 * one: refusing it is what `oneOf` is for. `anyOf` may overlap freely, except between whole objects.
 */
export function findOverlap(tool: LintedTool, union: Union): Confusion | undefined {
  const { keyword, node, common, branches } = union;
  if (arePlainlyApart(union)) return undefined;
  const candidates = branches.filter(
    ({ fields }) => keyword === "oneOf" || common.declared.size === 0 || addsFields(union, fields),
  );
  const within = [
    createNode({ ...node, [keyword]: undefined }),
    ...(keyword === "anyOf" ? [OBJECT] : []),
  ];
  if (keyword === "anyOf" && candidates.every(({ fields }) => fields.declared.size === 0))
    return undefined;

  for (const branch of candidates) {
    const others = candidates.filter((other) => other !== branch);
    const foreign = foreignTo(union, branch.fields).map((name) => objectWith([name]));
    const matching = [...within, branch.node, anyOfNodes(others.map((other) => other.node))];
    const result = search(tool, matching, [anyOfNodes(foreign)]);
    if (result.outcome !== "found") continue;
    const second = others.find((other) => acceptorOf(other.node)(result.value)) ?? branch;
    return {
      value: result.value,
      first: branches.indexOf(branch),
      second: branches.indexOf(second),
    };
  }
  return undefined;
}

/** A value that passes as one branch while it holds another's field. */
export function findMixture(tool: LintedTool, union: Union): Confusion | undefined {
  // A well-formed stray field makes the clearer example, so that is tried first.
  return mixtureOf(tool, union, true) ?? mixtureOf(tool, union, false);
}

function mixtureOf(tool: LintedTool, union: Union, isWellFormed: boolean): Confusion | undefined {
  const { node, whole, branches } = union;
  for (const [first, branch] of branches.entries()) {
    const { additionalProperties: rest, patternProperties } = branch.node;
    if (rest && isFalseNode(rest) && !patternProperties) continue;
    const strays = straysFor(union, branch.fields);
    if (strays.length === 0) continue;
    const holdsOne = strays.map(({ name, field }) =>
      isWellFormed && field ? objectWithField(name, field) : objectWith([name]),
    );
    const result = search(tool, [whole, node, OBJECT, branch.node, anyOfNodes(holdsOne)]);
    if (result.outcome !== "found") continue;
    const { value } = result;
    const stray = strays.find(({ name }) => isJsonObject(value) && Object.hasOwn(value, name));
    if (stray) return { value, first, second: stray.owner, field: stray.name };
  }
  return undefined;
}

/**
 * The fields that do not belong with a branch. Where the parent declares them all, branches may be
 * no more than "at least one of these" or "this needs that". They are operations only when each
 * side has fields of its own, and there is a discriminator or a group of such fields.
 */
function straysFor(union: Union, own: Fields): { name: string; field?: CoreNode; owner: number }[] {
  if (own.named.size === 0) return [];
  const foreign = new Set(foreignTo(union, own));
  return union.branches.flatMap(({ fields: other }, owner) => {
    const theirs = [...other.named].filter((name) => foreign.has(name));
    const ours = [...own.named].filter(
      (name) => !other.named.has(name) && !union.common.required.has(name),
    );
    const areGroups = Math.max(ours.length, theirs.length) > 1 && [own, other].every(isRequirement);
    const areOperations = ours.length > 0 && (union.discriminator !== undefined || areGroups);
    return theirs
      .filter(
        (name) => areOperations || (other.declared.has(name) && !union.common.declared.has(name)),
      )
      .map((name) => ({ name, field: other.declared.get(name), owner }));
  });
}

function isRequirement({ required }: Fields): boolean {
  return required.size > 0;
}
