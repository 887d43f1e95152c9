import type { z } from "zod";
import type { Scope } from "./roles.ts";

/**
 * What a caller needs. "public" needs nothing; "signed-in" is any member or token. The others are
 * granted by role, and a token holds only those that are also among its scopes.
 */
export type Permission = "public" | "signed-in" | Scope;

/**
 * One API operation, declared once for the handler, the OpenAPI document and every client.
 * `input` is one flat object. Keys named in `path` travel there; the rest go in the query string
 * of a GET or DELETE, and in the JSON body otherwise.
 */
export interface Operation<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Such as "/api/v1/servers/{server}". */
  path: string;
  tag: string;
  summary: string;
  description?: string;
  permission: Permission;
  input: Input;
  output: Output;
  /** Keys of the body that may be given in the query string instead. */
  alsoInQuery?: string[];
  /** The media type of a file that is sent as the body. The input then goes in the query string. */
  upload?: string;
  /** The refusals particular to this operation, by status. */
  errors?: Record<number, string>;
}

export type InputOf<Declared extends Operation> = z.input<Declared["input"]>;
export type ParsedInputOf<Declared extends Operation> = z.output<Declared["input"]>;
export type OutputOf<Declared extends Operation> = z.output<Declared["output"]>;

export function defineOperation<Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}
