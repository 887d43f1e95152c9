import { appendPointer, getAtPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, jsonEqual } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { isSchema, mapSubschemas } from "../schema/walk.ts";
import { localTargetOf } from "./local-target.ts";
import { hasOwnAddress } from "./references.ts";

/**
 * Merging a use with its type moves some of the use's subschemas, so a pointer to one would find
 * nothing, or the type's. It is given a copy of what it meant, under `$defs`.
 */
export function withTargetsKept(
  merged: SchemaObject,
  original: SchemaObject,
  placesOfUses: ReadonlySet<string>,
): SchemaObject {
  const definitions = isJsonObject(merged.$defs) ? merged.$defs : {};
  const names = new Map<string, string>();

  const hasMoved = (target: string): boolean => {
    const meant = getAtPointer(original, target);
    return (
      isSchema(meant) &&
      ancestorsOf(target).some((place) => placesOfUses.has(place)) &&
      !jsonEqual(meant, getAtPointer(merged, target))
    );
  };
  const nameOf = (target: string): string => {
    let name = names.get(target) ?? `Part${names.size + 1}`;
    while (Object.hasOwn(definitions, name)) name += "_";
    names.set(target, name);
    return name;
  };
  const redirect = (schema: Schema): Schema => {
    if (!isJsonObject(schema) || (schema !== merged && hasOwnAddress(schema))) return schema;
    const node = mapSubschemas(schema, (child) => redirect(child.schema));
    const target = localTargetOf(node);
    if (target === undefined || !hasMoved(target)) return node;
    return { ...node, $ref: appendPointer("#/$defs", nameOf(target)) };
  };

  const result = redirect(merged) as SchemaObject;
  if (names.size === 0) return merged;
  const $defs = { ...(result.$defs as JsonObject | undefined) };
  // A copy may point at further parts, which join the map as it is read.
  for (const [target, name] of names) {
    $defs[name] = redirect(getAtPointer(original, target) as Schema);
  }
  return { ...result, $defs };
}

function ancestorsOf(pointer: string): string[] {
  return Array.from(pointer.matchAll(/\//g), ({ index }) => pointer.slice(0, index));
}
