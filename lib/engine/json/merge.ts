import { appendPointer } from "./pointer.ts";
import { getOwn, isJsonObject, type JsonObject, type JsonValue, jsonEqual } from "./value.ts";

type Side = JsonValue | undefined;

export interface Merge {
  /** Holds our side wherever there is a conflict. Undefined when the document is deleted. */
  value: Side;
  conflicts: string[];
}

/** Lists whose members stand alone, so that each side may add and remove its own. */
const SET_KEYWORDS = ["required", "enum", "scopes", "neverInvent", "owners", "prompts", "tools"];
/** Lists whose members are told apart by one field. */
const IDENTITY_FIELDS = new Map([
  ["/examples", "name"],
  ["/errors", "code"],
]);

/** Joins two edits of one document. Undefined stands for a document or key that is absent. */
export function mergeJson(base: Side, ours: Side, theirs: Side): Merge {
  const conflicts: string[] = [];
  return { value: mergeAt("", [base, ours, theirs], conflicts), conflicts };
}

function mergeAt(pointer: string, sides: [Side, Side, Side], conflicts: string[]): Side {
  const [base, ours, theirs] = sides;
  // Compared as text first, so that an edit that only reorders keys is kept.
  if (JSON.stringify(base) === JSON.stringify(ours)) return theirs;
  if (jsonEqual(base, theirs) || jsonEqual(ours, theirs)) return ours;
  if (jsonEqual(base, ours)) return theirs;

  // Two different new things of one name are a conflict, but two new lists of properties are not.
  const isContainer =
    base !== undefined || /\/(properties|\$defs|policy|annotations)$/.test(pointer);
  if (isJsonObject(ours) && isJsonObject(theirs) && isContainer) {
    return mergeObjects(pointer, [isJsonObject(base) ? base : {}, ours, theirs], conflicts);
  }
  const merged =
    Array.isArray(ours) && Array.isArray(theirs)
      ? mergeLists(pointer, [base, ours, theirs], conflicts)
      : undefined;
  if (merged === undefined) conflicts.push(pointer);
  return merged ?? ours;
}

function mergeObjects(
  pointer: string,
  [base, ours, theirs]: [JsonObject, JsonObject, JsonObject],
  conflicts: string[],
): JsonObject {
  const keys = new Set([...Object.keys(ours), ...Object.keys(theirs)]);
  const entries = [...keys].flatMap((key) => {
    const sides: [Side, Side, Side] = [getOwn(base, key), getOwn(ours, key), getOwn(theirs, key)];
    const value = mergeAt(appendPointer(pointer, key), sides, conflicts);
    return value === undefined ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}

function mergeLists(
  pointer: string,
  [written, ours, theirs]: [Side, JsonValue[], JsonValue[]],
  conflicts: string[],
): JsonValue[] | undefined {
  const keyword = pointer.slice(pointer.lastIndexOf("/") + 1);
  // No enum allows anything, unlike an empty one, so two new enums have no common start.
  if (!Array.isArray(written) && keyword === "enum") return undefined;
  const base = Array.isArray(written) ? written : [];

  if (SET_KEYWORDS.includes(keyword)) {
    const has = (list: JsonValue[], member: JsonValue): boolean =>
      list.some((other) => jsonEqual(member, other));
    const kept = ours.filter((member) => has(theirs, member) || !has(base, member));
    return [...kept, ...theirs.filter((member) => !has(base, member) && !has(ours, member))];
  }

  const field = IDENTITY_FIELDS.get(pointer);
  const [keyedBase, keyedOurs, keyedTheirs] = [base, ours, theirs].map((list) =>
    keyBy(field, list),
  );
  if (!keyedBase || !keyedOurs || !keyedTheirs) return undefined;
  const inner: string[] = [];
  const merged = mergeObjects(pointer, [keyedBase, keyedOurs, keyedTheirs], inner);
  if (inner.length > 0) conflicts.push(pointer);
  return Object.values(merged);
}

/** Undefined unless every member has its own value for the field. */
function keyBy(field: string | undefined, list: JsonValue[]): JsonObject | undefined {
  if (field === undefined || !list.every(isJsonObject)) return undefined;
  // The prefix keeps numeric names in their order.
  const keyed = Object.fromEntries(list.map((member) => [`#${member[field]}`, member]));
  return Object.keys(keyed).length === list.length ? keyed : undefined;
}
