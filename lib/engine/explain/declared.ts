import type { DeclaredError } from "../contract/types.ts";
import { getAtPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonObject } from "../json/value.ts";

const CODE_PLACES = ["/structuredContent/code", "/structuredContent/error/code", "/data/code"];
const LEADING_CODE = /^\s*([\w.-]+?)(?::|\.?\s*$)/;

/** What a failed MCP result, or a JSON-RPC error, says in words. */
export function textOfFailure({ content, message }: JsonObject): string {
  if (!Array.isArray(content)) return typeof message === "string" ? message : "";
  const texts = content.map((block) => (isJsonObject(block) ? block.text : undefined));
  return texts.filter((text) => typeof text === "string").join("\n");
}

/** The declared error that a server's failure names: by a `code` field, or as "code: details". */
export function declaredErrorIn(
  failure: JsonObject,
  declared: readonly DeclaredError[],
): DeclaredError | undefined {
  const codes = CODE_PLACES.map((pointer) => getAtPointer(failure, pointer));
  codes.push(LEADING_CODE.exec(textOfFailure(failure).slice(0, 200))?.[1]);
  return declared.find(({ code }) => codes.includes(code));
}
