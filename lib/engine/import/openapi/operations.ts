import { appendPointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../../json/value.ts";
import { excerptOf } from "../../text/phrases.ts";
import { readDocument } from "../document.ts";
import { ImportError, Rejection } from "../error.ts";
import { claimName, locate, textOf } from "./source.ts";

export interface OperationSummary {
  /** The name that its tool gets: the `operationId`, or else one made from the method and path. */
  id: string;
  method: string;
  path: string;
  summary: string;
}

export interface SourceOperation extends OperationSummary {
  operation: JsonObject;
  pointer: string;
  pathItemPointer: string;
}

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

export function isOpenApi(document: JsonValue): document is JsonObject {
  if (!isJsonObject(document) || "inputSchema" in document) return false;
  const version = document.openapi ?? document.swagger;
  if (version === undefined) return false;
  // An unquoted 3.0 in YAML is the number 3.
  if (/^3(\.|$)/.test(String(version))) return true;
  throw new ImportError(`OpenAPI ${excerptOf(version)} is not read. Convert it to 3.0 or 3.1.`);
}

/** The operations that a user can pick from, or undefined when the text is not OpenAPI. */
export function listOperations(text: string): OperationSummary[] | undefined {
  const { value } = readDocument(text);
  if (!isOpenApi(value)) return undefined;
  return operationsOf(value).map(({ id, method, path, summary }) => ({
    id,
    method,
    path,
    summary,
  }));
}

export function operationsOf(document: JsonObject): SourceOperation[] {
  const taken = new Set<string>();
  const paths = Object.keys(isJsonObject(document.paths) ? document.paths : {});
  return paths.flatMap((path) => {
    const item = path.startsWith("x-") ? undefined : locatePathItem(document, path);
    return Object.entries(item?.value ?? {}).flatMap(([method, operation]) => {
      if (!item || !METHODS.includes(method) || !isJsonObject(operation)) return [];
      const wanted = textOf(operation.operationId) ?? `${method} ${path}`;
      return {
        id: claimName(wanted, taken, 128),
        method: method.toUpperCase(),
        path,
        summary: textOf(operation.summary) ?? "",
        operation,
        pointer: appendPointer(item.pointer, method),
        pathItemPointer: item.pointer,
      };
    });
  });
}

function locatePathItem(document: JsonObject, path: string): ReturnType<typeof locate> {
  try {
    return locate(document, appendPointer("/paths", path));
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    throw new ImportError(`The path ${excerptOf(path, 120)} cannot be read. ${error.message}`);
  }
}
