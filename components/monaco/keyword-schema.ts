import type { JSONSchema } from "monaco-editor/languages/features/json/register";
import { FORMATS } from "@/lib/engine/schema/formats";

const SCHEMA = { $ref: "#" };
const TYPE_NAMES = { enum: ["string", "number", "integer", "boolean", "object", "array", "null"] };
const NAMES = { type: "array", items: { type: "string" } };

const one = (description: string): JSONSchema => ({ description, allOf: [SCHEMA] });
const list = (description: string): JSONSchema => ({ description, type: "array", items: SCHEMA });
const map = (description: string): JSONSchema => ({
  description,
  type: "object",
  additionalProperties: SCHEMA,
});
const text = (description: string): JSONSchema => ({ description, type: "string" });
const number = (description: string): JSONSchema => ({ description, type: "number" });
const flag = (description: string): JSONSchema => ({ description, type: "boolean" });
const closing = (description: string): JSONSchema => ({
  description,
  anyOf: [{ type: "boolean" }, SCHEMA],
  default: false,
});

/** The keywords of JSON Schema 2020-12, described for someone who is writing a tool's contract. */
export const KEYWORD_SCHEMA: JSONSchema = {
  type: "object",
  properties: {
    type: {
      description: "The kind of value, or a list of kinds.",
      anyOf: [TYPE_NAMES, { type: "array", items: TYPE_NAMES }],
    },
    description: text("What the value means and where it comes from. The model reads this."),
    title: text("A short name. On a branch of a union, error messages use it."),
    $ref: text("Uses a shared type, or a schema under this one's $defs."),
    $defs: map("Schemas for this document alone, used as #/$defs/Name."),
    $comment: text("A note for other authors."),
    enum: { description: "The only values allowed.", type: "array" },
    const: { description: "The one value allowed." },
    default: { description: "What the tool assumes when the value is left out." },
    examples: { description: "Sample values. Generated examples start from them.", type: "array" },
    deprecated: flag("Marks the value as on its way out."),

    minLength: number("The fewest characters."),
    maxLength: number("The most characters."),
    pattern: text("A regular expression. Without ^ and $, it may match anywhere in the text."),
    format: { description: "A named shape of text, which is enforced.", enum: [...FORMATS.keys()] },

    minimum: number("The lowest number allowed."),
    maximum: number("The highest number allowed."),
    exclusiveMinimum: number("The number must be above this."),
    exclusiveMaximum: number("The number must be below this."),
    multipleOf: number("The step between numbers, such as 0.01 for cents."),

    properties: map("The object's fields. Each is optional unless it is listed in required."),
    required: { ...NAMES, description: "The fields that must be given." },
    additionalProperties: closing(
      "Applies to fields that are not in properties. false refuses them.",
    ),
    unevaluatedProperties: closing(
      "Like additionalProperties, but it knows the fields that rules and branches declare.",
    ),
    patternProperties: map("Schemas for the fields whose names match a regular expression."),
    propertyNames: one("A schema that every field's name must match."),
    minProperties: number("The fewest fields."),
    maxProperties: number("The most fields."),
    dependentRequired: {
      description: "When the named field is given, the listed fields are required too.",
      type: "object",
      additionalProperties: NAMES,
    },
    dependentSchemas: map("When the named field is given, the object must match this schema too."),

    items: one("The schema of every item."),
    prefixItems: list("The schemas of the first items, by position."),
    unevaluatedItems: closing("Applies to items that no other keyword covers."),
    contains: one("At least one item must match this schema."),
    minContains: number("The fewest items that must match contains."),
    maxContains: number("The most items that may match contains."),
    minItems: number("The fewest items."),
    maxItems: number("The most items."),
    uniqueItems: flag("Refuses a list in which an item is repeated."),

    if: one("A condition. List its fields in required, or it also holds when they are left out."),
    then: one("What must hold when the condition under if does."),
    else: one("What must hold when the condition under if does not."),
    allOf: list("The value must match every one of these schemas."),
    anyOf: list("The value must match at least one of these schemas."),
    oneOf: list("The value must match exactly one of these schemas."),
    not: one("The value must not match this schema."),

    "x-mcp-header": text("MCP clients copy this argument into the HTTP header of this name."),
  },
};
