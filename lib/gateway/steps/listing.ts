import type { JsonValue } from "../../engine/json/value.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import type { Caller } from "../identity/caller.ts";
import type { Catalogue } from "../manifest/catalogue.ts";
import type { ServedTool } from "../manifest/served-tool.ts";
import { ErrorCode, RpcError } from "../protocol/errors.ts";
import type { Era } from "../protocol/revisions.ts";

/** The approved tools that this caller may use. The server is never asked what it offers. */
export function listTools(catalogue: Catalogue, caller: Caller, era: Era): Buffer[] {
  return [...toolsOf(catalogue).values()]
    .filter((tool) => mayUse(caller, tool))
    .map((tool) => tool.listedFor(era));
}

/** The tool that a call names. One that is not listed for this caller does not exist for it. */
export function findTool(
  catalogue: Catalogue,
  caller: Caller,
  name: JsonValue | undefined,
): ServedTool {
  const tool = typeof name === "string" ? toolsOf(catalogue).get(name) : undefined;
  if (tool && mayUse(caller, tool)) return tool;
  throw new RpcError(200, ErrorCode.InvalidParams, `Unknown tool: ${excerptOf(name, 140)}.`, {
    outcome: tool ? "missing_scope" : "unknown_tool",
  });
}

function toolsOf(catalogue: Catalogue): ReadonlyMap<string, ServedTool> {
  if (catalogue.current) return catalogue.tools;
  const message = "The gateway has no manifest yet, so it refuses every call.";
  throw new RpcError(503, ErrorCode.Unavailable, message, { outcome: "no_manifest" });
}

function mayUse({ scopes }: Caller, { policy }: ServedTool): boolean {
  return scopes === "all" || (policy.scopes ?? []).every((scope) => scopes.has(scope));
}
