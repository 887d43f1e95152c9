import type { Contract } from "../../contract/types.ts";
import { getAtPointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../../json/value.ts";
import { remembered } from "../../schema/remember.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { interpretSchema } from "../../validate/interpret.ts";
import { exportContract } from "../export.ts";
import type { ExportOptions, ExportTarget } from "../types.ts";

export const MODES: [ExportTarget, boolean][] = [
  ["mcp-compat", false],
  ["openai-chat", false],
  ["openai-responses", true],
  ["anthropic", false],
  ["anthropic", true],
  ["gemini", false],
  ["bedrock", false],
  ["bedrock", true],
];

const SCHEMA_PLACES = [
  "/inputSchema",
  "/function/parameters",
  "/parameters",
  "/input_schema",
  "/functionDeclarations/0/parametersJsonSchema",
  "/toolSpec/inputSchema/json",
];

/** The arguments' schema inside any target's envelope. */
export function schemaIn(tool: JsonObject): SchemaObject {
  return SCHEMA_PLACES.map((place) => getAtPointer(tool, place)).find(Boolean) as SchemaObject;
}

/** An export, with its schema and the codes of its losses to hand. */
export function exported(contract: Contract, target: ExportTarget, options?: ExportOptions) {
  const result = exportContract(contract, target, options);
  return { ...result, schema: schemaIn(result.tool), codes: result.losses.map(({ code }) => code) };
}

/**
 * Writes a call as a model would, from the exported schema alone. Undefined when the call uses a
 * field that a closed object of the export does not declare.
 */
export function expresserOf(
  root: SchemaObject,
  fillsNulls: boolean,
): (call: JsonValue) => JsonValue | undefined {
  const validatorOf = remembered((schema: SchemaObject) =>
    interpretSchema({ ...schema, $defs: root.$defs ?? {} }),
  );

  function express(schema: JsonValue | undefined, value: JsonValue): JsonValue | undefined {
    if (!isJsonObject(schema)) return value;
    if (typeof schema.$ref === "string")
      return express(getAtPointer(root, schema.$ref.slice(1)), value);
    if (String(schema.description).includes("as JSON text")) return JSON.stringify(value);
    if (Array.isArray(schema.anyOf) && !schema.properties && !schema.items) {
      const branches = schema.anyOf as SchemaObject[];
      const forms = branches.map((branch) => express(branch, value));
      const index = forms.findIndex(
        (form, at) => form !== undefined && validatorOf(branches[at] as SchemaObject)(form).valid,
      );
      return index >= 0 || !forms.includes(undefined) ? forms.at(index) : undefined;
    }
    if (Array.isArray(value)) {
      const items = value.map((item) => express(schema.prefixItems ? true : schema.items, item));
      return items.includes(undefined) ? undefined : (items as JsonValue[]);
    }
    return isJsonObject(value) && isJsonObject(schema.properties)
      ? expressObject(schema, value)
      : value;
  }

  function expressObject(schema: SchemaObject, value: JsonObject): JsonValue | undefined {
    const fields = Object.entries(schema.properties as Record<string, SchemaObject>);
    const nameOf = ([key, field]: [string, SchemaObject]): string => {
      const [, quoted] = /Messages call this field (".*")\./.exec(String(field.description)) ?? [];
      return quoted ? JSON.parse(quoted) : key;
    };
    const entries = new Map<string, JsonValue | undefined>(
      fillsNulls ? fields.map(([key]) => [key, null]) : [],
    );
    for (const [name, given] of Object.entries(value)) {
      const [key = name, field = schema.patternProperties ? true : schema.additionalProperties] =
        fields.find((each) => nameOf(each) === name) ?? [];
      entries.set(key, field === false ? undefined : express(field, given));
    }
    return [...entries.values()].includes(undefined)
      ? undefined
      : (Object.fromEntries(entries) as JsonObject);
  }

  return (call) => express(root, call);
}
