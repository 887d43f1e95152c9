import { countOf } from "../text/phrases.ts";
import { type CoreNode, inPlaceChildren } from "./core.ts";
import { SchemaError } from "./error.ts";
import { LIMITS } from "./limits.ts";

export function pastLimit(message: string, pointer = ""): SchemaError {
  return new SchemaError({ pointer, code: "too-large", message });
}

/** Refuses JSON that is too deep or too long, before anything recursive reads it. */
export function assertWithinSizeLimits(document: unknown, noun = "schema"): void {
  let characters = 0;
  const measure = (value: unknown, depth: number): void => {
    characters += ownLengthOf(value);
    if (characters > LIMITS.schemaCharacters) {
      const limit = countOf(LIMITS.schemaCharacters, "character");
      throw pastLimit(`The ${noun} is larger than the limit of ${limit}.`);
    }
    if (typeof value !== "object" || value === null) return;
    if (depth > LIMITS.schemaDepth) {
      throw pastLimit(
        `The ${noun} is nested deeper than the limit of ${LIMITS.schemaDepth} levels.`,
      );
    }
    const isList = Array.isArray(value);
    let separators = 0;
    for (const key of isList ? value.keys() : Object.keys(value)) {
      characters += separators + (typeof key === "string" ? key.length + '"":'.length : 0);
      separators = 1;
      measure((value as Record<string, unknown>)[key], depth + 1);
    }
  };
  measure(document, 1);
}

/** In JSON without spaces, leaving members aside and counting an escape as one character. */
function ownLengthOf(value: unknown): number {
  if (typeof value === "string") return value.length + '""'.length;
  return typeof value === "object" && value !== null ? "{}".length : String(value).length;
}

interface Expansion {
  size: number;
  height: number;
}

const LEAF: Expansion = { size: 1, height: 1 };

/** Refuses references that loop, chain or multiply without moving into the value. */
export function assertReferencesEnd(nodes: Iterable<CoreNode>): void {
  const expansions = new Map<CoreNode, Expansion | "open">();
  const tooLong = (node: CoreNode): SchemaError =>
    pastLimit(`References chain deeper than the limit of ${LIMITS.referenceDepth}.`, node.pointer);

  const expand = (node: CoreNode, depth: number): Expansion => {
    const known = expansions.get(node);
    if (known === "open") {
      const message =
        "This schema refers back to itself without moving into a property or an item, so checking it would never end.";
      throw new SchemaError({ pointer: node.pointer, code: "reference-cycle", message });
    }
    if (known) return known;
    if (depth > LIMITS.referenceDepth) throw tooLong(node);

    expansions.set(node, "open");
    const expansion = inPlaceChildren(node).reduce(({ size, height }, child) => {
      const below = expand(child, depth + 1);
      return { size: size + below.size, height: Math.max(height, below.height + 1) };
    }, LEAF);
    if (expansion.height > LIMITS.referenceDepth) throw tooLong(node);
    if (expansion.size > LIMITS.expandedReferences) {
      const limit = countOf(LIMITS.expandedReferences, "subschema");
      throw pastLimit(`References expand to more than the limit of ${limit}.`, node.pointer);
    }
    expansions.set(node, expansion);
    return expansion;
  };
  for (const node of nodes) expand(node, 1);
}
