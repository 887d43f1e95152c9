import type { ToolAnnotations } from "../../contract/types.ts";
import { appendPointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonObject, jsonEqual, setOwn } from "../../json/value.ts";
import type { Schema } from "../../schema/types.ts";
import { type Notify, notifyWithin, Rejection } from "../error.ts";
import type { Components } from "./components.ts";
import type { SourceOperation } from "./operations.ts";
import { type Located, locate, locateEach, textOf } from "./source.ts";

const OPERATION_META_KEY = "dev.toolcharter/http";

interface Reading {
  document: JsonObject;
  components: Components;
  notify: Notify;
}

/** Headers that the HTTP client sets, which OpenAPI says to ignore as parameters. */
const TRANSPORT_HEADERS = ["accept", "content-type", "authorization"];

export function toolOfOperation(source: SourceOperation, reading: Reading): JsonObject {
  const { operation, id, method, path } = source;
  if (textOf(operation.operationId) !== id) {
    reading.notify("/name", `The tool for ${method} ${path} is named ${id}.`);
  }
  const texts = new Set([textOf(operation.summary), textOf(operation.description)]);
  const tool: JsonObject = {
    name: id,
    description: [...texts].filter(Boolean).join("\n\n") || `${method} ${path}`,
    inputSchema: inputOf(source, reading),
  };
  const outputSchema = outputOf(source, reading);
  if (outputSchema !== undefined) tool.outputSchema = outputSchema;
  tool.annotations = annotationsOf(method);
  tool._meta = { [OPERATION_META_KEY]: { method, path } };
  if (operation.deprecated === true) tool.deprecated = {};
  return tool;
}

/** One property for each parameter, and `body` for the request's body. */
function inputOf(source: SourceOperation, reading: Reading): JsonObject {
  const { document, components, notify } = reading;
  const properties: JsonObject = {};
  const required: string[] = [];
  const addProperty = (wanted: string, location: string, part: Located): void => {
    let name = wanted;
    while (Object.hasOwn(properties, name)) name = `${location}_${name}`;
    const place = appendPointer("/inputSchema/properties", name);
    if (name !== wanted) notify(place, `Named it ${name}, since ${wanted} is taken.`);

    const pointer = part.value.schema != null ? `${part.pointer}/schema` : bodySchemaOf(part);
    const schema = pointer ? components.schemaAt(pointer, notifyWithin(place, notify)) : {};
    setOwn(properties, name, described(schema, part.value));
    if (part.value.required === true || location === "path") required.push(name);
  };

  for (const parameter of parametersOf(source, document)) {
    const name = String(parameter.value.name);
    const location = String(parameter.value.in);
    const isTransport = location === "header" && TRANSPORT_HEADERS.includes(name.toLowerCase());
    if (isTransport || location === "cookie") {
      notify("/inputSchema", `Left out the ${location} ${name}, which is not a model's to set.`);
    } else {
      addProperty(name, location, parameter);
    }
  }
  const body = locate(document, `${source.pointer}/requestBody`);
  if (body) addProperty("body", "request", body);

  const requirement: JsonObject = required.length > 0 ? { required } : {};
  return { type: "object", properties, ...requirement, additionalProperties: false };
}

/** The path's parameters, with the operation's own in place of any of the same name. */
function parametersOf(source: SourceOperation, document: JsonObject): Located[] {
  const parameters = new Map<string, Located>();
  for (const owner of [source.pathItemPointer, source.pointer]) {
    for (const parameter of locateEach(document, `${owner}/parameters`)) {
      const { name, in: location } = parameter.value;
      if (typeof name !== "string" || typeof location !== "string") {
        throw new Rejection(parameter.pointer, 'A parameter needs both "name" and "in".');
      }
      parameters.set(`${location} ${name}`, parameter);
    }
  }
  return [...parameters.values()];
}

function isJsonMedia(mediaType: string): boolean {
  return /[/+]json\b|^\*\/\*/i.test(mediaType);
}

/** Where a body's schema is: that of its JSON form if it has one, else of the first allowed form. */
function bodySchemaOf(
  { value, pointer }: Located,
  isAllowed: (mediaType: string) => boolean = () => true,
): string | undefined {
  const content = isJsonObject(value.content) ? value.content : {};
  const forms = Object.keys(content).filter((mediaType) => {
    const form = content[mediaType];
    return isJsonObject(form) && form.schema != null && isAllowed(mediaType);
  });
  const chosen = forms.find(isJsonMedia) ?? forms[0];
  return chosen && appendPointer(pointer, "content", chosen, "schema");
}

function outputOf(source: SourceOperation, reading: Reading): Schema | undefined {
  const { document, components, notify } = reading;
  const isSuccess = (status: string): boolean => status.startsWith("2");
  const successes = locateEach(document, `${source.pointer}/responses`, isSuccess);
  const pointers = successes.map((response) => bodySchemaOf(response, isJsonMedia));
  const withJson = pointers.filter((pointer) => pointer !== undefined);
  if (withJson.length === 0) return undefined;
  if (withJson.length < pointers.length) {
    notify("/outputSchema", "Left out the output schema: some successes have no JSON to check.");
    return undefined;
  }

  const schemas = withJson
    .map((pointer) => components.schemaAt(pointer, notifyWithin("/outputSchema", notify)))
    .filter((schema, index, all) => all.findIndex((other) => jsonEqual(schema, other)) === index);
  return schemas.length === 1 ? schemas[0] : { anyOf: schemas };
}

/** Adds what a parameter or a body says beside its schema. */
function described(schema: Schema, part: JsonObject): Schema {
  if (!isJsonObject(schema)) return schema;
  const description = textOf(part.description);
  return {
    ...schema,
    ...(description !== undefined && { description }),
    ...(part.deprecated === true && { deprecated: true }),
  };
}

function annotationsOf(method: string): ToolAnnotations {
  if (["GET", "HEAD", "OPTIONS", "TRACE"].includes(method)) return { readOnlyHint: true };
  if (method === "DELETE")
    return { readOnlyHint: false, destructiveHint: true, idempotentHint: true };
  return method === "PUT" ? { readOnlyHint: false, idempotentHint: true } : { readOnlyHint: false };
}
