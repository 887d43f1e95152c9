import { appendPointer, getAtPointer, parsePointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue, omitKeys } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import type { Notify } from "../error.ts";
import { declarationsOf, targetOf } from "./source.ts";

const UNION_KEYWORDS = ["oneOf", "anyOf"];

/**
 * In OpenAPI a `discriminator` picks the branch of a `oneOf`. A validator ignores it, and refuses
 * every value that fits two branches, so each branch is made to state its own tag.
 */
export function withTaggedBranches(
  schema: SchemaObject,
  document: JsonObject,
  notify: Notify,
): SchemaObject {
  const { discriminator, oneOf } = schema;
  if (!isJsonObject(discriminator) || !Array.isArray(oneOf)) return schema;
  const { propertyName, mapping } = discriminator;
  if (typeof propertyName !== "string") return schema;

  const branches = oneOf.map((branch) => {
    const target = targetOf(branch);
    if (target === undefined) return branch;
    const statesTag = declarationsOf(document, branch, propertyName).some(
      (part) => "const" in part || (Array.isArray(part.enum) && part.enum.length === 1),
    );
    const tags = statesTag
      ? []
      : tagsOf(target, mapping, choicesOf(document, branch, propertyName));
    if (tags.length === 0) return branch;
    const properties = Object.fromEntries([[propertyName, { enum: tags }]]);
    return { allOf: [branch], properties, required: [propertyName] };
  });
  if (branches.some((branch, index) => branch !== oneOf[index])) {
    notify("/discriminator", `Made each branch require its own value of ${propertyName}.`);
  }
  return { ...schema, oneOf: branches, discriminator: { propertyName } };
}

function choicesOf(document: JsonObject, branch: JsonValue, name: string): JsonValue[] | undefined {
  return declarationsOf(document, branch, name)
    .map((part) => part.enum)
    .find((choices) => Array.isArray(choices));
}

/** The values that the mapping sends to a type, or else the type's name, if its field allows it. */
function tagsOf(target: string, mapping: JsonValue | undefined, choices?: JsonValue[]): string[] {
  const name = parsePointer(target).at(-1) ?? "";
  const mapped = Object.entries(isJsonObject(mapping) ? mapping : {})
    .filter(([, to]) => to === name || targetOf({ $ref: to }) === target)
    .map(([tag]) => tag);
  return (mapped.length > 0 ? mapped : [name]).filter((tag) => choices?.includes(tag) ?? true);
}

/**
 * Generators write inheritance as a parent that is a union of its children, each of which takes in
 * the parent again. Checking that would never end, and what a child inherits is the rest.
 */
export function isUnionOver(document: JsonObject, parent: string, child: string): boolean {
  return UNION_KEYWORDS.some((keyword) => {
    const branches = getAtPointer(document, appendPointer(parent, keyword));
    return Array.isArray(branches) && branches.some((branch) => targetOf(branch) === child);
  });
}

export function withoutUnion(parent: JsonObject): JsonObject {
  return omitKeys(parent, [...UNION_KEYWORDS, "discriminator"]);
}
