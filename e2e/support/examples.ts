import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Edit } from "../../lib/api/operations/change-shapes.ts";
import type { Contract, SharedDefinitions } from "../../lib/engine/contract/types.ts";
import { toolEdits } from "./team.ts";

export function examplePath(...names: string[]): string {
  return path.resolve(import.meta.dirname, "../../examples", ...names);
}

export function readExample<Value = Contract>(...names: string[]): Value {
  return JSON.parse(readFileSync(examplePath(...names), "utf8"));
}

export const ORDER_TOOLS = readExample<{ tools: Contract[] }>("orders.json").tools;
export const SHARED_TYPES = readExample<{ $defs: SharedDefinitions }>(
  "workspace/shared.json",
).$defs;

/** The example's shared types, bank and shop. */
export function workspaceEdits(): Edit[] {
  const types = Object.entries(SHARED_TYPES).map(
    ([name, document]): Edit => ({ kind: "type", name, document }),
  );
  const servers = ["bank", "shop"].flatMap((server): Edit[] => {
    const files = readdirSync(examplePath("workspace", server)).filter((file) => file[0] !== "_");
    return [
      { kind: "server", name: server, document: readExample("workspace", server, "_server.json") },
      ...toolEdits(
        server,
        files.map((file) => readExample("workspace", server, file)),
      ),
    ];
  });
  return [...types, ...servers];
}
