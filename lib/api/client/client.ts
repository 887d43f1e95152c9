import { type JsonObject, omitKeys } from "../../engine/json/value.ts";
import type { InputOf, Operation, OutputOf } from "../operations/define.ts";
import { hasBody, PATH_PARAMETER, pathParametersOf } from "../operations/placement.ts";
import { errorOf } from "./error.ts";

interface ClientOptions {
  /** Left out in a browser, which calls its own origin with its session cookie. */
  baseUrl?: string;
  token?: string;
}

interface CallOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** Sent in place of the JSON body, by operations that upload a file. */
  body?: Blob;
}

export interface Client {
  /** Throws `ApiError` when the registry refuses. */
  call<Declared extends Operation>(
    operation: Declared,
    input: InputOf<Declared>,
    options?: CallOptions,
  ): Promise<OutputOf<Declared>>;
  /** The same, giving the response unread: for downloads and conditional requests. */
  send<Declared extends Operation>(
    operation: Declared,
    input: InputOf<Declared>,
    options?: CallOptions,
  ): Promise<Response>;
  urlOf<Declared extends Operation>(operation: Declared, input: InputOf<Declared>): string;
}

function outsidePath(operation: Operation, input: object): JsonObject {
  return omitKeys(input as JsonObject, pathParametersOf(operation));
}

function queryOf(values: JsonObject): string {
  const pairs = Object.entries(values).flatMap(([key, value]) =>
    [value ?? []].flat().map((item) => [key, String(item)]),
  );
  return pairs.length === 0 ? "" : `?${new URLSearchParams(pairs)}`;
}

export function createClient({ baseUrl = "", token }: ClientOptions = {}): Client {
  const root = baseUrl.replace(/\/+$/, "");

  const urlOf: Client["urlOf"] = (operation, input) => {
    const path = operation.path.replace(PATH_PARAMETER, (_, name: string) =>
      encodeURIComponent(String(input[name]).toWellFormed()),
    );
    return root + path + (hasBody(operation) ? "" : queryOf(outsidePath(operation, input)));
  };

  const send: Client["send"] = async (operation, input, { signal, headers, body } = {}) => {
    const json =
      hasBody(operation) && !body ? JSON.stringify(outsidePath(operation, input)) : undefined;
    const response = await fetch(urlOf(operation, input), {
      method: operation.method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json && { "content-type": "application/json" }),
        ...headers,
      },
      body: body ?? json,
      signal,
    });
    if (response.status >= 400) throw await errorOf(response);
    return response;
  };

  const call: Client["call"] = async (operation, input, options) => {
    const response = await send(operation, input, options);
    if (response.headers.get("content-type")?.startsWith("application/json"))
      return response.json();
    throw await errorOf(response);
  };

  return { call, send, urlOf };
}
