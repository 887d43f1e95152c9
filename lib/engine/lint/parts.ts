import { bucketsOf } from "../json/buckets.ts";
import type { CoreNode } from "../schema/core.ts";
import { ownUnionsOf, writtenValue } from "../schema/shape.ts";
import { localTargetOf } from "../shared/local-target.ts";
import { isComposed } from "./closing.ts";
import { nodeAt, nodesAround } from "./lowered.ts";
import type { Place } from "./places.ts";
import { type LintedTool, whileLinted } from "./tool.ts";

/**
 * Whether some other schema has a say in the fields of an object in the arguments. Closing this
 * one would then shut out the other's fields, or repeat what the other does.
 */
export function isPartOfAnother(place: Place, tool: LintedTool): boolean {
  const routes = routesTo(place, tool).filter((route) =>
    route.some((step) => step !== place && isComposed(step.schema)),
  );
  if (routes.length === 0) return false;
  const node = nodeAt(tool, place);
  if (!node) return true;

  const own = new Set(nodesAround([node]));
  const hasSay = (other: CoreNode): boolean =>
    !own.has(other) && (other.properties !== undefined || closesTheRest(other));
  return routes.some((route) => nodesAlong(route, tool).some(hasSay));
}

function closesTheRest(node: CoreNode): boolean {
  return writtenValue(node, "unevaluatedProperties") !== undefined;
}

function chainTo(place: Place): Place[] {
  return place.parent ? [...chainTo(place.parent), place] : [place];
}

const usesByTarget = whileLinted(({ inputPlaces, input }: LintedTool) =>
  bucketsOf(inputPlaces, ({ schema }) => input.pointer + (localTargetOf(schema) ?? "#")),
);

/** A definition has one place, under its first use. Each other use is one more way to reach it. */
function routesTo(place: Place, tool: LintedTool): Place[][] {
  const chain = chainTo(place);
  const others = chain.flatMap(({ pointer }, index) =>
    (usesByTarget(tool).get(pointer) ?? []).map((use) => [
      ...chainTo(use),
      ...chain.slice(index + 1),
    ]),
  );
  return [chain, ...others];
}

/** The nodes that may apply to the value at a route's end, apart from the branches not taken. */
function nodesAlong(route: Place[], tool: LintedTool): CoreNode[] {
  const taken = route.flatMap((place) => nodeAt(tool, place) ?? []);
  const rivals = new Set(
    taken
      .flatMap(ownUnionsOf)
      .filter((branches) => branches.some((branch) => taken.includes(branch)))
      .flat()
      .filter((branch) => !taken.includes(branch)),
  );
  return route.slice(1).reduce(
    (nodes, place) =>
      nodesAround(
        nodes.flatMap((node) => childFor(place, node) ?? []),
        rivals,
      ),
    nodesAround(taken.slice(0, 1), rivals),
  );
}

function childFor({ role, name, path }: Place, node: CoreNode): CoreNode | undefined {
  if (role === "property") return node.properties?.get(name);
  if (role === "item") return node.prefixItems?.[Number(path.at(-1))] ?? node.items;
  return role === "entry" ? node.additionalProperties : node;
}
