import type { Operation } from "./define.ts";

export const PATH_PARAMETER = /\{(\w+)\}/g;

export function pathParametersOf(operation: Operation): string[] {
  return Array.from(operation.path.matchAll(PATH_PARAMETER), ([, name]) => name as string);
}

/** Whether the input that is not in the path travels as a JSON body, or else in the query string. */
export function hasBody(operation: Operation): boolean {
  return operation.method !== "GET" && operation.method !== "DELETE" && !operation.upload;
}

export function queryParametersOf(operation: Operation): string[] {
  if (hasBody(operation)) return operation.alsoInQuery ?? [];
  const inPath = pathParametersOf(operation);
  return Object.keys(operation.input.shape).filter((name) => !inPath.includes(name));
}
