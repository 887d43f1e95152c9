import { argumentPointer } from "../contract/arguments.ts";
import {
  appendPointer,
  getAtPointer,
  isWithinPointer,
  type PathSegment,
  parsePointer,
  withValueAt,
} from "../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { transformSchema } from "../schema/walk.ts";
import { fragmentOf } from "../shared/references.ts";
import { localTargetOf, placesDescribing } from "./fields.ts";
import { listOr, objectOr, withKey, withKeyRenamed } from "./object-edits.ts";

/** Places are pointers into a contract or a shared type. */
interface Renaming {
  document: JsonObject;
  /** The schemas of the whole payload. */
  roots: string[];
  /** The schema of the object that has the field. */
  owner: string;
  from: string;
  to: string;
}

/**
 * Renames a field of the object at `owner`, inside the schema at `root`. Every rule, reference,
 * example, policy and suppression that names the field follows: left behind, it would never apply.
 */
export function renameField(
  document: JsonObject,
  { root, owner }: { root: string; owner: string },
  from: string,
  to: string,
): JsonObject {
  const roots = root === "/inputSchema" ? [root, "/policy/confirmWhen"] : [root];
  const renaming = { document, roots, owner, from, to };
  const places = placesAboutOwner(renaming);
  const edits: Edit[] = [
    ...roots.map((pointer): Edit => {
      const own = places.filter((place) => isWithinPointer(place, pointer));
      const relative = own.map((place) => place.slice(pointer.length));
      return [pointer, (schema) => renameInSchema(schema, relative, renaming)];
    }),
    ...editsOfMentions(renaming, root),
    ...editsOfSuppressions(renaming, places),
  ];
  return edits.reduce((result, [pointer, edit]) => {
    const value = getAtPointer(result, pointer);
    return value === undefined ? result : withValueAt(result, pointer, edit(value));
  }, document);
}

type Edit = [pointer: string, edit: (value: JsonValue) => JsonValue];

/** The given schemas with all their rules and branches: everything that describes one value. */
function describing({ document, roots }: Renaming, pointers: string[]): string[] {
  const places = roots.flatMap((root) =>
    pointers
      .filter((pointer) => isWithinPointer(pointer, root))
      .flatMap((pointer) =>
        placesDescribing(objectOr(getAtPointer(document, root)), pointer.slice(root.length)),
      )
      .map((place) => root + place),
  );
  return [...new Set(places)].sort();
}

/** What describes one field or item of the value that `places` describe. */
function describingMember(renaming: Renaming, places: string[], key: PathSegment): string[] {
  const step = typeof key === "number" ? "/items" : appendPointer("/properties", key);
  const members = places.map((place) => place + step);
  return describing(renaming, members);
}

/** An outer object's rule can speak of the owner too, so the payload is followed from its top. */
function placesAboutOwner(renaming: Renaming): string[] {
  const { document, roots, owner } = renaming;
  const values = new Map<string, string[]>();
  const reach = (places: string[]): unknown => values.set(JSON.stringify(places), places);
  reach(describing(renaming, roots));
  reach(describing(renaming, [owner]));
  for (const places of values.values()) {
    const names = places.flatMap((place) =>
      Object.keys(objectOr(getAtPointer(document, `${place}/properties`))),
    );
    for (const key of new Set([...names, 0])) reach(describingMember(renaming, places, key));
  }
  return [...new Set([...values.values()].filter((places) => places.includes(owner)).flat())];
}

function renameInSchema(schema: JsonValue, places: string[], renaming: Renaming): JsonValue {
  if (!isJsonObject(schema)) return schema;
  return transformSchema(schema, (part, pointer) => {
    const renamed = places.includes(pointer) ? renameInKeywords(part, renaming) : part;
    const target = localTargetOf(part);
    if (target === undefined) return renamed;
    const moved = renameInSchemaPointer(target, places, renaming);
    return moved === target ? renamed : { ...renamed, $ref: `#${fragmentOf(moved)}` };
  });
}

/** Generators write references such as "#/properties/start", which lead through the field. */
function renameInSchemaPointer(pointer: string, places: string[], { from, to }: Renaming): string {
  const fields = places.map((place) => appendPointer(place, "properties", from));
  const segments = parsePointer(pointer);
  const renamed = segments.map((segment, index) =>
    fields.includes(appendPointer("", ...segments.slice(0, index + 1))) ? to : segment,
  );
  return appendPointer("", ...renamed);
}

function renameInKeywords(schema: SchemaObject, { from, to }: Renaming): SchemaObject {
  const renameAll = (names: JsonValue): JsonValue =>
    Array.isArray(names) ? names.map((name) => (name === from ? to : name)) : names;
  let result = schema;
  for (const keyword of ["properties", "dependentRequired", "dependentSchemas"]) {
    const map = schema[keyword];
    if (isJsonObject(map)) result = withKey(result, keyword, withKeyRenamed(map, from, to));
  }
  for (const [name, names] of Object.entries(objectOr(result.dependentRequired))) {
    result = withValueAt(result, appendPointer("/dependentRequired", name), renameAll(names));
  }
  const { required } = schema;
  return required === undefined ? result : withKey(result, "required", renameAll(required));
}

/** Outside its schemas, a contract names fields in its examples and its policy. */
function editsOfMentions(renaming: Renaming, root: string): Edit[] {
  if (root === "") return [];
  const side = root === "/inputSchema" ? "arguments" : "result";
  const top = describing(renaming, renaming.roots);
  const inMention = (mention: JsonValue): JsonValue => renameInMention(mention, top, renaming);
  const inExamples = listOr(renaming.document.examples).flatMap((example, index): Edit[] => {
    const failingSide = "result" in objectOr(example) ? "result" : "arguments";
    const payload: Edit = [
      `/examples/${index}/${side}`,
      (value) => renameInPayload(value, top, renaming),
    ];
    return failingSide === side ? [payload, [`/examples/${index}/failsAt`, inMention]] : [payload];
  });
  if (side === "result") return inExamples;
  return [
    ...inExamples,
    ["/policy/tenantArgument", inMention],
    ["/policy/idempotencyKeyArgument", inMention],
    ["/policy/neverInvent", (names) => (Array.isArray(names) ? names.map(inMention) : names)],
  ];
}

function editsOfSuppressions(renaming: Renaming, places: string[]): Edit[] {
  const inPointer = (pointer: JsonValue): JsonValue =>
    typeof pointer === "string" && pointer.startsWith("/")
      ? renameInSchemaPointer(pointer, places, renaming)
      : pointer;
  return listOr(renaming.document.suppressions).map((_, index) => [
    `/suppressions/${index}/pointer`,
    inPointer,
  ]);
}

function renameInPayload(value: JsonValue, places: string[], renaming: Renaming): JsonValue {
  const { owner, from, to } = renaming;
  const inMember = (member: JsonValue, key: PathSegment): JsonValue =>
    renameInPayload(member, describingMember(renaming, places, key), renaming);
  if (Array.isArray(value)) return value.map(inMember);
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, member]) => [key, inMember(member, key)]);
  const object: JsonObject = Object.fromEntries(entries);
  const isRenamed = places.includes(owner) && !Object.hasOwn(object, to);
  return isRenamed ? withKeyRenamed(object, from, to) : object;
}

/** A mention is a pointer into the payload, or the bare name of an argument. */
function renameInMention(mention: JsonValue, top: string[], renaming: Renaming): JsonValue {
  if (typeof mention !== "string" || mention === "") return mention;
  const { owner, from, to } = renaming;
  const renamed: string[] = [];
  let places = top;
  for (const segment of parsePointer(argumentPointer(mention))) {
    renamed.push(segment === from && places.includes(owner) ? to : segment);
    const field = describingMember(renaming, places, segment);
    places = field.length > 0 ? field : describingMember(renaming, places, 0);
  }
  const [name = ""] = renamed;
  return mention.startsWith("/") || name.startsWith("/") ? appendPointer("", ...renamed) : name;
}
