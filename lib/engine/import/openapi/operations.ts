import { appendPointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../../json/value.ts";
import { excerptOf } from "../../text/phrases.ts";
import { readDocument } from "../document.ts";
import { ImportError, Rejection } from "../error.ts";
import type { ImportNote } from "../types.ts";
import { claimName, type Located, locate, textOf } from "./source.ts";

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
  if (/^"?3(\.|"?$)/.test(JSON.stringify(version))) return true;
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

/** A path that cannot be read goes to `skip`, and costs only its own operations. */
export function operationsOf(
  document: JsonObject,
  skip: (note: ImportNote) => void = () => {},
): SourceOperation[] {
  const taken = new Set<string>();
  const paths = Object.keys(isJsonObject(document.paths) ? document.paths : {});
  return paths.flatMap((path) => {
    const item = path.startsWith("x-") ? undefined : locatePathItem(document, path, skip);
    return Object.entries(item?.value ?? {}).flatMap(([method, operation]) => {
      if (!item || !METHODS.includes(method) || !isJsonObject(operation)) return [];
      const written = textOf(operation.operationId) ?? "";
      const wanted = /[A-Za-z]/.test(written) ? written : `${method} ${path}`;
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

function locatePathItem(
  document: JsonObject,
  path: string,
  skip: (note: ImportNote) => void,
): Located | undefined {
  try {
    return locate(document, appendPointer("/paths", path));
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    skip({ tool: path, pointer: error.pointer, message: error.message });
    return undefined;
  }
}
