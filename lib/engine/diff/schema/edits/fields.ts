import { appendPointer } from "../../../json/pointer.ts";
import { type CoreNode, createNode, isFalseNode } from "../../../schema/core.ts";
import { declarationsIn } from "../../../schema/shape.ts";
import { appendPath } from "../../../text/field-path.ts";
import { type Both, mapBoth, otherThan } from "../../change.ts";
import { describersOf, listedNamesIn, restOf, withField } from "../nodes.ts";
import type { View, Walk } from "../place.ts";
import { sentenceAt, subjectOf } from "../sentences.ts";
import { bothTake, declarersOf } from "../view.ts";
import { type Field, recordLoneFields } from "./lone-fields.ts";
import { compareSlot } from "./slots.ts";

function placesOfRequired(nodes: readonly CoreNode[]): Map<string, string> {
  return new Map(
    nodes.flatMap(({ required = [], pointer }) =>
      required.map((name, index) => [name, appendPointer(pointer, "required", index)] as const),
    ),
  );
}

export function compareFields(walk: Walk, view: View): void {
  if (!bothTake(view, "object")) return;
  const { place } = view;
  const own = mapBoth(view.nodes, declarationsIn);
  const inUnpaired = mapBoth(view.unpaired, (nodes) => declarationsIn(describersOf(nodes)));
  const required = mapBoth(view.nodes, (nodes) =>
    placesOfRequired(place.aspect === "surface" ? [] : nodes),
  );
  const names = new Set(
    [own, inUnpaired, required].flatMap(({ before, after }) => [...after.keys(), ...before.keys()]),
  );
  if (names.size === 0) return;

  const anywhere = mapBoth(declarersOf(view), declarationsIn);
  const listed = mapBoth(view.nodes, (nodes) => new Set(listedNamesIn(nodes)));
  const lone: Both<Field[]> = { before: [], after: [] };
  for (const name of names) {
    const path = appendPath(place.path, name);
    const nodes = mapBoth(anywhere, (fields) => fields.get(name) ?? []);
    if (isWithdrawn(walk, view, nodes.before, own.after.get(name))) nodes.after = [];
    const version = nodes.after.length > 0 ? "after" : "before";
    const isLone = (nodes.before.length === 0) !== (nodes.after.length === 0);
    const isDeclaredHere = own[version].has(name) || inUnpaired[version].has(name);
    // A map whose keys are listed declares them as well as `properties` does.
    const isListedByOther = listed[otherThan(version)].has(name);
    if (isLone && isDeclaredHere && !isListedByOther && place.aspect !== "rules") {
      const rules = own[version].get(name) ?? [];
      const isRequired = required[version].has(name);
      lone[version].push({ name, path, nodes: nodes[version], rules, isRequired });
      continue;
    }
    const pointers = mapBoth(required, (places) => places.get(name));
    compareRequired(walk, view, name, pointers);
    const declarations = [own.before, own.after, inUnpaired.before, inUnpaired.after];
    if (!declarations.some((fields) => fields.has(name))) continue;
    if (isLone && isListedByOther) {
      const other = otherThan(version);
      nodes[other] = view.nodes[other].flatMap((node) => restOf(node) ?? []);
      own[other].set(name, nodes[other]);
    }
    compareSlot(walk, view, {
      path,
      member: name,
      own: mapBoth(own, (fields) => fields.get(name) ?? []),
      anywhere: nodes,
      lift: (inner) => withField(name, inner),
    });
  }
  recordLoneFields(walk, view, lone);
}

/** A result field whose schema becomes `false` passes every proof, and is gone all the same. */
function isWithdrawn(
  { side }: Walk,
  { place }: View,
  before: readonly CoreNode[],
  after: readonly CoreNode[] = [],
): boolean {
  const isUnconditional = place.aspect === "all" && place.conditions.length === 0;
  const wasPossible = before.length > 0 && !before.some(isFalseNode);
  return side === "output" && isUnconditional && wasPossible && after.some(isFalseNode);
}

function compareRequired(
  walk: Walk,
  { place }: View,
  name: string,
  pointers: Both<string | undefined>,
): void {
  if ((pointers.before === undefined) === (pointers.after === undefined)) return;
  const isRequired = pointers.after !== undefined;
  const subject = subjectOf(walk, appendPath(place.path, name));
  walk.record({
    id: isRequired ? "made-required" : "made-optional",
    message: sentenceAt(place, `${subject} is ${isRequired ? "now" : "no longer"} required`),
    place,
    pointers,
    demands: { [isRequired ? "after" : "before"]: createNode({ required: [name] }) },
  });
}
