import { statSync } from "node:fs";
import { readDocument } from "../../engine/import/document.ts";
import { getAtPointer } from "../../engine/json/pointer.ts";
import { isJsonObject, type JsonValue } from "../../engine/json/value.ts";
import {
  contractMetaOf,
  type ManifestTool,
  toManifestTool,
} from "../../engine/manifest/manifest.ts";
import type { Release } from "../../gateway/manifest/catalogue.ts";
import { CommandError } from "../command.ts";
import { printRejections } from "../report/import-notes.ts";
import { readText } from "./read.ts";
import { readWorkspace } from "./workspace.ts";

/** A bare name is never a folder: a checkout's `bank/` must not stand in for the approved `bank`. */
export function namesAFile(manifest: string): boolean {
  if (/[/\\]|\.(jsonc?|ya?ml)$/i.test(manifest)) return true;
  return statSync(manifest, { throwIfNoEntry: false })?.isFile() === true;
}

/** Reads a saved manifest, a `tools/list` result, a contract or a folder of contracts. */
export function readManifestFile(target: string): Release {
  const { kind, servers, shared, rejected } = readWorkspace(target);
  printRejections(rejected);
  const document = kind === "file" ? readDocument(readText(target)).value : undefined;

  const tools = servers.flatMap(({ name, tools: found }) =>
    found.map(({ contract, pointer }) => {
      // Import drops what a registry wrote about a tool's origin, and routing needs it.
      const written = getAtPointer(document, pointer);
      const origin = contractMetaOf(isJsonObject(written) ? (written as ManifestTool) : {});
      const server = servers.length > 1 ? name : origin.server;
      return toManifestTool(
        origin.tool === undefined ? contract : { ...contract, name: origin.tool },
        { shared, server: { name: server } },
        { as: contract.name, version: origin.version, digest: origin.digest },
      );
    }),
  );
  if (tools.length === 0 && rejected.length > 0) {
    throw new CommandError(`No tool in ${target} can be served.`);
  }
  const names = new Set<string>();
  for (const { name } of tools) {
    if (names.has(name)) throw new CommandError(`Two servers in ${target} have a tool ${name}.`);
    names.add(name);
  }
  const [epoch, release] = [numberAt(document, "/epoch"), numberAt(document, "/release")];
  return {
    name: servers.length === 1 ? (servers[0]?.name ?? target) : target,
    epoch,
    release,
    tools,
  };
}

function numberAt(document: JsonValue | undefined, pointer: string): number {
  const value = getAtPointer(document, pointer);
  return typeof value === "number" ? value : 0;
}
