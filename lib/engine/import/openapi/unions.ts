import { appendPointer, getAtPointer, parsePointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue, omitKeys } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import type { Notify } from "../error.ts";
import { declarationsOf, targetOf } from "./source.ts";

const UNION_KEYWORDS = ["oneOf", "anyOf"];
const SCALAR = /^(?:true|false|-?(?:0|[1-9]\d{0,14}))$/;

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
    const declarations = declarationsOf(document, branch, propertyName);
    const statesTag = declarations.some(
      (part) => "const" in part || (Array.isArray(part.enum) && part.enum.length === 1),
    );
    const tags = statesTag ? [] : allowedTags(tagsOf(target, mapping), declarations);
    if (tags.length === 0) return branch;
    const properties = Object.fromEntries([[propertyName, { enum: tags }]]);
    return { allOf: [branch], properties, required: [propertyName] };
  });
  if (branches.some((branch, index) => branch !== oneOf[index])) {
    notify("/discriminator", `Made each branch require its own value of ${propertyName}.`);
  }
  return { ...schema, oneOf: branches, discriminator: { propertyName } };
}

/** A mapping's keys are text even where the field is a number or a boolean. */
function allowedTags(tags: string[], declarations: JsonObject[]): JsonValue[] {
  const choices = declarations.map((part) => part.enum).find((list) => Array.isArray(list));
  if (choices) return choices.filter((choice) => tags.includes(String(choice)));
  const types = declarations.flatMap(({ type }) => type ?? []);
  if (types.length === 0 || types.includes("string")) return tags;
  return tags.filter((tag) => SCALAR.test(tag)).map((tag) => JSON.parse(tag));
}

/** The values that the mapping sends to a type, or else the type's name. */
function tagsOf(target: string, mapping: JsonValue | undefined): string[] {
  const name = parsePointer(target).at(-1) ?? "";
  const mapped = Object.entries(isJsonObject(mapping) ? mapping : {})
    .filter(([, to]) => to === name || targetOf({ $ref: to }) === target)
    .map(([tag]) => tag);
  return mapped.length > 0 ? mapped : [name];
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
