import { getOwn, isJsonObject, type JsonObject } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import {
  acceptsNothing,
  allowsType,
  conjunctsOf,
  coreTypeOf,
  fieldsOf,
  itemsOf,
  requiredOf,
  soleUnionOf,
  typesOf,
  valuesOf,
} from "../schema/shape.ts";
import { isListed } from "../validate/equality.ts";
import { type Evaluator, hasField } from "../validate/evaluate.ts";
import { discriminatorOf } from "./discriminator.ts";

/** What a caller meant by a value, among the branches of a union. */
export type Choice =
  | { kind: "meant"; branches: readonly CoreNode[] }
  /** The discriminator is missing or wrong, and nothing else can be said until it is right. */
  | { kind: "undiscriminated"; demand: CoreNode }
  /** Any one of these sets of fields would do. */
  | { kind: "incomplete"; alternatives: string[][] }
  | { kind: "ambiguous"; matches: readonly CoreNode[] }
  | { kind: "no-match" };

export interface Union {
  branches: readonly CoreNode[];
  isExclusive: boolean;
  /** The other rules for the same value. */
  beside: { requires(name: string): boolean };
}

export function chooseBranch(union: Union, value: unknown, evaluator: Evaluator): Choice {
  const type = coreTypeOf(value);
  const ofType = union.branches.filter((branch) => allowsType(typesOf(branch), type));
  const discriminator = isJsonObject(value) ? discriminatorOf(union.branches) : undefined;
  const tag = discriminator && getOwn(value as JsonObject, discriminator.name);
  const selected = ofType.filter(
    (branch) =>
      tag !== undefined && isListed(discriminator?.values.get(branch) ?? [], tag, evaluator.meter),
  );
  if (discriminator?.isComplete) {
    if (selected.length === 1) return { kind: "meant", branches: selected };
    // A branch may pass only because the discriminator that it would test is missing.
    const isNeeded =
      tag !== undefined || discriminator.isRequired || union.beside.requires(discriminator.name);
    if (selected.length === 0 && isNeeded)
      return { kind: "undiscriminated", demand: discriminator.demand };
  }

  const matches = ofType.filter((branch) => evaluator.accepts(branch, value));
  const isSatisfied = matches.length === 1 || (matches.length > 1 && !union.isExclusive);
  const candidates = selected.length > 0 ? selected : ofType;
  if (isSatisfied) return { kind: "meant", branches: matches };
  if (matches.length > 1) {
    const wouldSettle = discriminator?.isComplete && tag === undefined;
    return wouldSettle
      ? { kind: "undiscriminated", demand: discriminator.demand }
      : { kind: "ambiguous", matches };
  }

  const [first] = candidates;
  if (first === undefined) return { kind: "no-match" };
  if (isJsonObject(value)) return closestForObject(candidates, value, evaluator);
  if (Array.isArray(value)) {
    return {
      kind: "meant",
      branches: fittest(candidates, (branch) => itemFit(branch, value, evaluator)).slice(0, 1),
    };
  }
  // Of `"auto"` or an integer, a wrong string is as likely to be a slip for the integer.
  const isOneOfSeveral = valuesOf(first) && union.branches.some((other) => !valuesOf(other));
  return candidates.length > 1 || isOneOfSeveral
    ? { kind: "no-match" }
    : { kind: "meant", branches: [first] };
}

function fittest(
  candidates: readonly CoreNode[],
  fitOf: (branch: CoreNode) => number,
): readonly CoreNode[] {
  if (candidates.length === 1) return candidates;
  const fits = candidates.map(fitOf);
  const best = fits.reduce((most, fit) => Math.max(most, fit));
  return candidates.filter((_, index) => fits[index] === best);
}

function closestForObject(
  candidates: readonly CoreNode[],
  object: JsonObject,
  evaluator: Evaluator,
): Choice {
  const tied = fittest(candidates, (branch) => fieldFit(branch, object, evaluator))
    .map((branch) => {
      evaluator.meter.spend(requiredOf(branch).size);
      return { branch, missing: [...requiredOf(branch)].filter((name) => !hasField(object, name)) };
    })
    .sort((left, right) => left.missing.length - right.missing.length);
  const [nearest] = tied;
  if (nearest === undefined) return { kind: "no-match" };
  const isNeededByAll = (name: string): boolean =>
    tied.every(({ branch }) => requiredOf(branch).has(name));
  if (nearest.missing.every(isNeededByAll)) return { kind: "meant", branches: [nearest.branch] };
  return { kind: "incomplete", alternatives: tied.map(({ missing }) => missing) };
}

const FIT = { right: 3, wrongInside: 2, wrongType: 1, foreign: -1, otherConstant: -3 };

/** How well an object's fields suit a branch. It looks one level down, so that it stays cheap. */
function fieldFit(branch: CoreNode, object: JsonObject, evaluator: Evaluator): number {
  const inner = soleUnionOf(branch);
  if (inner) {
    return inner.reduce(
      (most, form) => Math.max(most, fieldFit(form, object, evaluator)),
      Number.NEGATIVE_INFINITY,
    );
  }
  if (!allowsType(typesOf(branch), "object")) return Number.NEGATIVE_INFINITY;
  const [fields, required] = [fieldsOf(branch), requiredOf(branch)];
  const rest = conjunctsOf(branch).find((part) => part.additionalProperties)?.additionalProperties;
  evaluator.meter.spend(fields.size + required.size);
  let fit = 0;
  for (const key of evaluator.keysOf(object)) {
    const [field, value] = [fields.get(key), object[key]];
    if (field ? evaluator.accepts(field, value) : required.has(key)) fit += FIT.right;
    else if (field === undefined) fit += rest && !evaluator.accepts(rest, value) ? FIT.foreign : 0;
    else if (acceptsNothing(field)) fit += FIT.foreign;
    else if (valuesOf(field)?.length === 1) fit += FIT.otherConstant;
    else fit += allowsType(typesOf(field), coreTypeOf(value)) ? FIT.wrongInside : FIT.wrongType;
  }
  return fit;
}

const ITEMS_COMPARED = 20;

function itemFit(branch: CoreNode, array: unknown[], evaluator: Evaluator): number {
  const tuple = conjunctsOf(branch).find(({ prefixItems }) => prefixItems)?.prefixItems;
  return array.slice(0, ITEMS_COMPARED).reduce((fit: number, item, index) => {
    const node = tuple?.[index] ?? itemsOf(branch);
    if (node === undefined || evaluator.accepts(node, item)) return fit + FIT.right;
    if (!allowsType(typesOf(node), coreTypeOf(item))) return fit;
    // Among objects that are all wrong, the one with the most fields in common comes out ahead.
    return (
      fit +
      FIT.wrongType +
      (isJsonObject(item) ? Math.tanh(fieldFit(node, item, evaluator) / 100) : 0)
    );
  }, 0);
}
