import { OWN_FIELDS } from "../contract/types.ts";
import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue, omitKeys } from "../json/value.ts";
import {
  fromManifestTool,
  type ManifestTool,
  ORIGINAL_NAME_META_KEY,
} from "../manifest/manifest.ts";
import { isSchema } from "../schema/walk.ts";
import { excerptOf } from "../text/phrases.ts";
import { type Notify, notifyWithin } from "./error.ts";
import { setForeignFieldsAside } from "./foreign-fields.ts";
import { mendSchema } from "./mend-schema.ts";

const OPTIONAL_FIELDS = [
  "title",
  "description",
  "outputSchema",
  "annotations",
  "icons",
  "execution",
  "_meta",
  ...OWN_FIELDS,
];

/** Mends a tool in MCP's shape. What cannot be mended is left for the check that follows. */
export function mendTool(tool: JsonObject, notify: Notify): JsonObject {
  const mends = [
    dropNullFields,
    readManifestFields,
    mendName,
    setForeignFieldsAside,
    mendOwnFields,
    mendSchemas,
  ];
  return mends.reduce((current, mend) => mend(current, notify), tool);
}

function dropNullFields(tool: JsonObject, notify: Notify): JsonObject {
  const withoutNulls = (object: JsonObject, keys: string[], pointer: string): JsonObject => {
    const unset = keys.filter((key) => object[key] === null);
    for (const key of unset) notify(appendPointer(pointer, key), `Removed ${key}, which was null.`);
    return omitKeys(object, unset);
  };
  const result = withoutNulls(tool, OPTIONAL_FIELDS, "");
  const { annotations } = result;
  if (!isJsonObject(annotations)) return result;
  return {
    ...result,
    annotations: withoutNulls(annotations, Object.keys(annotations), "/annotations"),
  };
}

function readManifestFields(tool: JsonObject): JsonObject {
  return fromManifestTool(tool as ManifestTool) as JsonObject;
}

function mendName(tool: JsonObject, notify: Notify): JsonObject {
  const written = tool.name;
  if (typeof written !== "string" || !/\s/.test(written) || written.trim() === "") return tool;
  const name = written.trim().replaceAll(/\s+/g, "_");
  notify(
    "/name",
    `Renamed ${excerptOf(written)} to ${name}, since clients refuse spaces. ` +
      "The gateway still calls the server by the old name.",
  );
  const meta = isJsonObject(tool._meta) ? tool._meta : {};
  return { ...tool, name, _meta: { ...meta, [ORIGINAL_NAME_META_KEY]: written } };
}

/** The shorthands that people reach for first. */
function mendOwnFields(tool: JsonObject, notify: Notify): JsonObject {
  let current = tool;
  if (typeof tool.deprecated === "boolean") {
    notify("/deprecated", `Read deprecated: ${tool.deprecated}; it can name a successor and date.`);
    current = tool.deprecated ? { ...current, deprecated: {} } : omitKeys(current, ["deprecated"]);
  }
  if (Array.isArray(tool.prompts) && tool.prompts.some((prompt) => typeof prompt === "string")) {
    notify("/prompts", "Read each plain string as a prompt that should select this tool.");
    const prompts = tool.prompts.map((text) => (typeof text === "string" ? { text } : text));
    current = { ...current, prompts };
  }
  const isUnnamed = (example: JsonValue): example is JsonObject =>
    isJsonObject(example) && !("name" in example);
  if (Array.isArray(tool.examples) && tool.examples.some(isUnnamed)) {
    notify("/examples", "Numbered the examples that had no name.");
    const examples = tool.examples.map((example, index) =>
      isUnnamed(example) ? { name: `Example ${index + 1}`, ...example } : example,
    );
    current = { ...current, examples };
  }
  return current;
}

function mendSchemas(tool: JsonObject, notify: Notify): JsonObject {
  const result = { ...tool };
  for (const field of ["inputSchema", "outputSchema"]) {
    const schema = tool[field];
    if (isSchema(schema)) result[field] = mendSchema(schema, notifyWithin(`/${field}`, notify));
  }
  const { inputSchema } = result;
  if (!isJsonObject(inputSchema)) return result;
  if (Array.isArray(inputSchema.type) && inputSchema.type.includes("object")) {
    notify("/inputSchema/type", 'Set the type to "object", since arguments are always an object.');
    result.inputSchema = { ...inputSchema, type: "object" };
  }
  if (inputSchema.type === undefined) {
    notify("/inputSchema", 'Added type: "object", which MCP requires of every input schema.');
    result.inputSchema = { type: "object", ...inputSchema };
  }
  return result;
}
