import { discriminatorOf } from "../explain/discriminator.ts";
import { canonicalJson } from "../json/digest.ts";
import { type JsonType, jsonTypeOf } from "../json/value.ts";
import { allOfNodes } from "../schema/build.ts";
import { type CoreNode, createNode } from "../schema/core.ts";
import {
  acceptsNothing,
  allowsType,
  conjunctsOf,
  isUnconstrained,
  typesOf,
  valuesOf,
} from "../schema/shape.ts";
import { unevaluatedRulesOf } from "./hoist.ts";
import { holdsText } from "./restore.ts";
import { dropRule, type Translation, type Written } from "./translation.ts";

/**
 * Writes a node's first union as a bare `anyOf`, moving what stands beside it into each branch.
 * Undefined when a string could be either text or JSON text, so that the whole must be encoded.
 */
export function writeUnion(
  translation: Translation,
  node: CoreNode,
  holder: CoreNode,
): Written | undefined {
  const keyword = holder.anyOf ? "anyOf" : "oneOf";
  const beside = conjunctsOf(node)
    .map((part) => withoutUnion(part, part === holder ? keyword : undefined))
    .filter((part) => !isUnconstrained(part));
  const branches = (holder[keyword] ?? [])
    .map((branch) => allOfNodes([branch, ...beside]))
    .filter((branch) => !acceptsNothing(branch))
    .map((branch) => ({ node: branch, ...translation.write(branch) }));

  const textual = branches.filter(
    (branch) => holdsText(branch.shape) || allowsType(typesOf(branch.node), "string"),
  );
  if (textual.length > 1 && textual.some(({ shape }) => holdsText(shape))) return undefined;

  const schemas = branches.flatMap(({ schema }) =>
    Object.keys(schema).join() === "anyOf" ? (schema.anyOf ?? []) : schema,
  );
  const written: Written = { schema: { anyOf: schemas }, shape: { branches }, notes: [] };
  if (keyword === "oneOf" && !areDisjoint(holder.oneOf ?? [])) {
    dropRule(translation, written, `${holder.pointer}/oneOf`, [
      "Must match exactly one of the allowed forms.",
    ]);
  }
  return written;
}

/** Whether a closed object may hold the fields of several branches, so that none can be closed. */
export function mixesFields(node: CoreNode, { anyOf }: CoreNode): boolean {
  const objects = anyOf?.filter((branch) => allowsType(typesOf(branch), "object")) ?? [];
  const isClosedAround = unevaluatedRulesOf(node, "unevaluatedProperties").length > 0;
  return isClosedAround && !areDisjoint(objects);
}

/** A part's own constraints. Those that it takes in through `allOf` are parts of their own. */
function withoutUnion(part: CoreNode, keyword: "anyOf" | "oneOf" | undefined): CoreNode {
  const standIns = part.allOf?.filter(({ standsFor }) => standsFor);
  const copy = { ...part, source: true, allOf: standIns?.length ? standIns : undefined };
  return createNode(keyword ? { ...copy, [keyword]: undefined } : copy);
}

const ALL_TYPES: JsonType[] = ["null", "boolean", "number", "string", "array", "object"];

/** Whether no value can match two branches, so that `anyOf` means the same as `oneOf`. */
function areDisjoint(branches: readonly CoreNode[]): boolean {
  const discriminator = discriminatorOf(branches);
  const tags =
    discriminator?.isComplete && discriminator.isRequired ? discriminator.values : undefined;
  return ALL_TYPES.every((type) => {
    const rivals = branches.filter((branch) =>
      allowsType(typesOf(branch), type === "number" ? "integer" : type),
    );
    const marks = rivals.map((branch) =>
      type === "object"
        ? tags?.get(branch)
        : valuesOf(branch)?.filter((value) => jsonTypeOf(value) === type),
    );
    const all = marks.flat().map(canonicalJson);
    return rivals.length <= 1 || (!marks.includes(undefined) && new Set(all).size === all.length);
  });
}
