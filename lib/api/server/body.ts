import { isUtf8 } from "node:buffer";
import type { FastifyRequest } from "fastify";
import type { JsonFault } from "../../engine/json/faults.ts";
import {
  blankByteOrderMark,
  JsonSyntaxError,
  parseJsonWithFaults,
} from "../../engine/json/parse.ts";
import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";
import { parseWireJson } from "../../engine/json/wire.ts";
import { invalidAt, Refusal } from "../../registry/errors.ts";
import type { Operation } from "../operations/define.ts";

export interface Body {
  value: JsonObject;
  faults: JsonFault[];
  text: string;
}

const NO_BODY: Body = { value: {}, faults: [], text: "" };

const KIB = 1024;
const MIB = 1024 * KIB;

/** In bytes. The less that a caller is trusted, the less of the registry's time they can take. */
export function bodyLimitOf({ permission }: Operation): number {
  if (permission === "public" || permission === "signed-in") return 64 * KIB;
  return permission === "manifests:read" ? 4 * MIB : 32 * MIB;
}

export function describeSize(bytes: number): string {
  return bytes < MIB ? `${bytes / KIB} KiB` : `${bytes / MIB} MiB`;
}

function malformed({ message, line, column }: JsonSyntaxError, errors?: object[]): Refusal {
  const detail = `The body cannot be read as JSON. ${message}`;
  return new Refusal(400, "malformed-json", detail, { line, column, errors });
}

/** `JSON.parse` gives no line or column, so text that it refuses is read again to find them. */
function locateSyntaxError(text: string, error: Error): JsonSyntaxError {
  if (error instanceof JsonSyntaxError) return error;
  try {
    parseJsonWithFaults(text);
  } catch (located) {
    if (located instanceof JsonSyntaxError) return located;
  }
  const offset = Number(
    /position (\d+)/.exec(error.message)?.[1] ?? text.search(/,\s*[\]}]|\/[/*]/),
  );
  return new JsonSyntaxError(
    "Comments and trailing commas are not allowed here.",
    text,
    Math.max(offset, 0),
  );
}

/** Every body is read as JSON, whatever its media type says: `curl -d` names another. */
export function parseBody(bytes: Buffer): Body {
  if (bytes.length === 0) return NO_BODY;
  if (!isUtf8(bytes)) throw new Refusal(400, "malformed-json", "The body is not UTF-8 text.");
  const text = blankByteOrderMark(bytes.toString());
  let parsed: ReturnType<typeof parseWireJson>;
  try {
    parsed = parseWireJson(text);
  } catch (error) {
    throw malformed(locateSyntaxError(text, error as Error));
  }
  const { value, faults } = parsed;
  if (isJsonObject(value)) return { value, faults, text };
  throw invalidAt("", "The body must be a JSON object.");
}

export function bodyOf(request: FastifyRequest): Body {
  return (request.body as Body | undefined) ?? NO_BODY;
}

/** Refuses a body that could only be taken by silently dropping a key or rounding a number. */
export function refuseFaults(request: FastifyRequest): void {
  const { faults, text } = bodyOf(request);
  const [first] = faults;
  if (!first) return;
  const errors = faults.slice(0, 20).map(({ pointer, message }) => ({ pointer, message }));
  throw malformed(new JsonSyntaxError(first.message, text, first.offset), errors);
}
