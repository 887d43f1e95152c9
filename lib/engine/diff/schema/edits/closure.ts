import { declarationsIn, isUnconstrained } from "../../../explain/shape.ts";
import { type CoreNode, createNode, isFalseNode } from "../../../schema/core.ts";
import { mapBoth, otherThan } from "../../change.ts";
import { ANYTHING, allOf, allowingFields, describersOf, reachableFrom, restOf } from "../nodes.ts";
import type { View, Walk } from "../place.ts";
import { sentenceAt, subjectOf } from "../sentences.ts";
import { bothTake, declarersOf, pointersOf } from "../view.ts";

type Closure = "open" | "map" | "closed";

function closureOf(rests: readonly CoreNode[]): Closure {
  if (rests.some(isFalseNode)) return "closed";
  return rests.length > 0 ? "map" : "open";
}

const CLAUSES: Record<Closure, string> = {
  open: "may now have fields that it does not declare",
  map: "may now have undeclared fields, if they match a schema",
  closed: "can no longer have fields that it does not declare",
};

/** Compares what the versions say about keys that an object does not name. */
export function compareClosure(walk: Walk, view: View): void {
  if (!bothTake(view, "object")) return;
  const { place } = view;
  const closers = mapBoth(view.nodes, (nodes) =>
    nodes.filter((node) => {
      const rest = restOf(node);
      return rest !== undefined && !isUnconstrained(rest);
    }),
  );
  const rests = mapBoth(closers, (nodes) => nodes.flatMap((node) => restOf(node) ?? []));
  const { before, after } = mapBoth(rests, closureOf);
  if (before === "map" && after === "map") compareMapValues(walk, view, rests);
  if (before === after || place.aspect === "surface") return;

  const declared = mapBoth(declarersOf(view), (nodes) => [...declarationsIn(nodes).keys()]);
  const demands = mapBoth(closers, (nodes, version) => {
    // A field that only the other version declares is an edit of its own.
    const own = new Set(declared[version]);
    const excused = declared[otherThan(version)].filter((name) => !own.has(name));
    return allOf(nodes.map((node) => closingOnly(node, excused)));
  });
  const isClosing = after === "closed" || before === "open";
  const clause =
    before === "open" && after === "map"
      ? "must now match a schema in fields that it does not declare"
      : CLAUSES[after];
  walk.accountFor(reachableFrom(rests.before));
  walk.record({
    id: isClosing ? "object-closed" : "object-opened",
    message: sentenceAt(place, `${subjectOf(walk, place.path)} ${clause}`),
    place,
    pointers: pointersOf(view, ["additionalProperties", "unevaluatedProperties"]),
    demands,
    kind: "closure",
  });
}

/** What a node demands of keys that it does not name, and nothing else. */
function closingOnly(node: CoreNode, excused: readonly string[]): CoreNode {
  if (node.standsFor) {
    const absent = excused.map((name) => createNode({ types: ["object"], required: [name] }));
    return createNode({ anyOf: [node, ...absent] });
  }
  return createNode({
    properties: allowingFields([...(node.properties?.keys() ?? []), ...excused]),
    patternProperties: node.patternProperties?.map(({ pattern }) => ({ pattern, node: ANYTHING })),
    additionalProperties: node.additionalProperties,
  });
}

function compareMapValues(walk: Walk, { place, nodes }: View, roots: View["nodes"]): void {
  const describers = describersOf([...nodes.before, ...nodes.after]);
  walk.descend(place, { roots, path: place.path === "" ? "*" : `${place.path}.*` }, (inner) =>
    createNode({
      properties: allowingFields(declarationsIn(describers).keys()),
      patternProperties: describers.flatMap(({ patternProperties = [] }) =>
        patternProperties.map(({ pattern }) => ({ pattern, node: ANYTHING })),
      ),
      additionalProperties: inner,
    }),
  );
}
