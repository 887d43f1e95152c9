import { createNumbering } from "../../json/numbering.ts";
import { ANYTHING, anyOfNodes, NOTHING } from "../../schema/build.ts";
import { type CoreNode, createNode, isFalseNode } from "../../schema/core.ts";
import { appliedTo } from "../../schema/graph.ts";
import { declarationsIn, isUnconstrained, ownUnionsOf, targetOf } from "../../schema/shape.ts";
import {
  ALL_TYPES,
  allowingFields,
  describersOf,
  itemOf,
  listedNamesIn,
  namesIn,
  partsOf,
  possibleTypes,
  restOf,
  tupleLengthOf,
} from "./nodes.ts";

/** Recursive unions can combine in many ways. Past so many fields and items, any key passes. */
const MOST_MEMBERS = 100_000;

/** The subschemas that speak of one place in a payload. */
interface Sources {
  /** Those that the value must pass whatever else the payload holds. */
  certain: readonly CoreNode[];
  /** Those, and the ones of branches and consequences. */
  describing: readonly CoreNode[];
  /** Those, and the ones that may only test the value, such as `if` and `contains`. */
  naming: readonly CoreNode[];
}

/**
 * A node that passes the payloads whose keys are all declared by `root`, at any depth. Objects
 * that exist to hold unnamed keys stay open: maps, and nested objects that declare no field.
 *
 * Proofs say nothing of the payloads that it refuses, so wherever it is in doubt it lets them pass.
 * `namesEveryKey` says that a root which declares no field is meant to be empty, not free-form.
 */
export function declaredOnly(root: CoreNode, namesEveryKey: boolean): CoreNode {
  const restrictions = new Restrictions();
  const top = restrictions.nodeFor({ certain: [root], describing: [root], naming: [root] });
  for (const { node, sources } of restrictions.made.values()) {
    if (restrictions.members > MOST_MEMBERS) break;
    const applied = appliedTo(sources.naming);
    const restriction = createNode();
    if ((namesEveryKey && node === top) || !isFree(sources, "object", declaresFields)) {
      restrictions.addKeys(restriction, sources, applied);
    }
    restrictions.addItems(restriction, sources, applied);
    // A value that `enum` or `const` spells out declares its own keys.
    const values = applied.flatMap(({ values = [] }) =>
      values.filter((it) => it instanceof Object),
    );
    node.allOf = [
      values.length > 0 ? anyOfNodes([restriction, createNode({ values })]) : restriction,
    ];
  }
  return top;
}

class Restrictions {
  /** Each is filled in later, because in a recursive schema they refer to each other. */
  readonly made = new Map<string, { node: CoreNode; sources: Sources }>();
  members = 0;
  private readonly numberOf = createNumbering<CoreNode>();

  nodeFor(sources: Sources): CoreNode {
    const { certain, describing, naming } = sources;
    this.members++;
    const types = describing.flatMap((node) => possibleTypes([node]));
    if (!types.includes("object") && !types.includes("array")) return ANYTHING;
    const key = [certain, describing, naming].map((nodes) => this.keyOf(nodes)).join(" ");
    const known = this.made.get(key)?.node;
    if (known) {
      known.isReused = true;
      return known;
    }
    const node = createNode();
    this.made.set(key, { node, sources });
    return node;
  }

  private keyOf(nodes: readonly CoreNode[]): string {
    return [...new Set(nodes.map(targetOf))].map(this.numberOf).sort().join();
  }

  addKeys(node: CoreNode, sources: Sources, applied: readonly CoreNode[]): void {
    const describers = describersOf(sources.describing);
    const certain = declarationsIn(partsOf(sources.certain));
    const describing = declarationsIn(describers);
    const naming = declarationsIn(applied);
    const namingPatterns = patternsIn(applied);
    const byPattern = namingPatterns.map((entry) => entry.node);
    const maps = applied.filter(isMap);
    const properties = new Map<string, CoreNode>();
    for (const name of new Set([...namesIn(sources.naming), ...listedNamesIn(applied)])) {
      const byRest = maps.flatMap((map) => (map.properties?.has(name) ? [] : (restOf(map) ?? [])));
      const field = this.nodeFor({
        certain: certain.get(name) ?? [],
        describing: describing.get(name) ?? [],
        naming: [...(naming.get(name) ?? []), ...byPattern, ...byRest],
      });
      properties.set(name, field);
    }

    const patterns = patternsIn(describers);
    const rests = describers.filter(isMap).flatMap((map) => restOf(map) ?? []);
    const needsOtherKeys = describers.some(
      ({ propertyNames, minProperties = 0 }) =>
        minProperties > properties.size || (propertyNames && properties.size === 0),
    );
    const others = this.nodeFor({
      certain: [],
      describing: [...patterns.map((entry) => entry.node), ...rests],
      naming: [...byPattern, ...maps.flatMap((map) => restOf(map) ?? [])],
    });
    node.properties = properties;
    if (rests.length > 0 || needsOtherKeys) {
      node.additionalProperties = rests.length > 0 ? others : ANYTHING;
    } else if (patterns.length > 0) {
      node.additionalProperties = others;
      const matched = namingPatterns.map(({ pattern }) => ({ pattern, node: ANYTHING }));
      const keys = { properties: allowingFields(properties.keys()), patternProperties: matched };
      node.allOf = [createNode({ ...keys, additionalProperties: NOTHING })];
    } else {
      node.additionalProperties = NOTHING;
    }
  }

  addItems(node: CoreNode, sources: Sources, applied: readonly CoreNode[]): void {
    const describers = describersOf(sources.describing);
    const tupleLength = tupleLengthOf(describers);
    const contained = applied.flatMap(({ contains }) => contains?.node ?? []);
    const restrictionAt = (index: number): CoreNode => {
      const itemsIn = (nodes: readonly CoreNode[]): CoreNode[] =>
        nodes.flatMap((part) => itemOf(part, index) ?? []);
      const describing = itemsIn(describers);
      const describes = (part: CoreNode): boolean => itemOf(part, index) !== undefined;
      if (describing.length === 0 || isFree(sources, "array", describes)) return ANYTHING;
      // A test may have a longer tuple than any describer, so all of its items are taken in.
      const tested = applied.flatMap(({ prefixItems = [] }) => prefixItems.slice(tupleLength));
      const naming = [...itemsIn(applied), ...contained, ...tested];
      return this.nodeFor({ certain: itemsIn(partsOf(sources.certain)), describing, naming });
    };
    if (tupleLength > 0) {
      node.prefixItems = Array.from({ length: tupleLength }, (_, index) => restrictionAt(index));
    }
    node.items = restrictionAt(tupleLength);
  }
}

function patternsIn(nodes: readonly CoreNode[]): NonNullable<CoreNode["patternProperties"]> {
  return nodes.flatMap(({ patternProperties = [] }) => patternProperties);
}

/** Whether a node has a schema for the keys that it does not name. */
export function isMap(node: CoreNode): boolean {
  const rest = restOf(node);
  return rest !== undefined && !isUnconstrained(rest) && !isFalseNode(rest);
}

function declaresFields(node: CoreNode): boolean {
  const rest = restOf(node);
  return (
    (node.properties?.size ?? 0) > 0 ||
    node.patternProperties !== undefined ||
    (rest !== undefined && !isUnconstrained(rest))
  );
}

type Container = "object" | "array";
type Describes = (node: CoreNode) => boolean;

/** Whether an object or an array may stand here with nothing that `describes` its members. */
function isFree({ certain, describing }: Sources, type: Container, describes: Describes): boolean {
  const isBare = (root: CoreNode): boolean => hasBareRoute(root, type, describes);
  // A branch that only adds a rule, such as `required`, declares nothing and frees nothing.
  const deciding = describing.filter(
    (root) =>
      possibleTypes([root]).length < ALL_TYPES.length ||
      (isUnconstrained(targetOf(root)) && !certain.includes(root)),
  );
  return certain.every(isBare) && (deciding.length > 0 ? deciding : describing).some(isBare);
}

/** Whether a value of a type can pass by some route on which `describes` holds for no node. */
function hasBareRoute(
  root: CoreNode,
  type: Container,
  describes: Describes,
  seen = new Map<CoreNode, boolean>(),
): boolean {
  const known = seen.get(root);
  if (known !== undefined) return known;
  const nodes = partsOf([root]);
  const isBare =
    possibleTypes([root]).includes(type) &&
    !nodes.some(describes) &&
    nodes
      .flatMap((node) => (node.standsFor ? [] : ownUnionsOf(node)))
      .every((branches) => branches.some((branch) => hasBareRoute(branch, type, describes, seen)));
  seen.set(root, isBare);
  return isBare;
}
