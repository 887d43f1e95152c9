import { ANYTHING, allOfNodes, anyOfNodes, objectWith } from "../../../schema/build.ts";
import { type CoreNode, createNode, isFalseNode } from "../../../schema/core.ts";
import { nodesReached } from "../../../schema/graph.ts";
import { declarationsIn, isUnconstrained } from "../../../schema/shape.ts";
import { mapBoth, otherThan } from "../../change.ts";
import { allowingFields, describersOf, restOf } from "../nodes.ts";
import type { Lift, View, Walk } from "../place.ts";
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
    return allOfNodes(nodes.map((node) => closingOnly(node, excused)));
  });
  const isClosing = after === "closed" || before === "open";
  const clause =
    before === "open" && after === "map"
      ? "must now match a schema in fields that it does not declare"
      : CLAUSES[after];
  walk.accountFor(nodesReached(rests.before));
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
    return anyOfNodes([node, ...excused.map((name) => objectWith([name]))]);
  }
  return createNode({
    properties: allowingFields([...(node.properties?.keys() ?? []), ...excused]),
    patternProperties: node.patternProperties?.map(({ pattern }) => ({ pattern, node: ANYTHING })),
    additionalProperties: node.additionalProperties,
  });
}

function compareMapValues(walk: Walk, { place, nodes }: View, roots: View["nodes"]): void {
  const describers = describersOf([...nodes.before, ...nodes.after]);
  const lift: Lift = (inner) =>
    createNode({
      properties: allowingFields(declarationsIn(describers).keys()),
      patternProperties: describers.flatMap(({ patternProperties = [] }) =>
        patternProperties.map(({ pattern }) => ({ pattern, node: ANYTHING })),
      ),
      additionalProperties: inner,
    });
  walk.descend(place, { roots, path: place.path === "" ? "*" : `${place.path}.*` }, { lift });
}
