import { createChange, getChange, publishChange } from "../operations/changes.ts";
import { getManifest } from "../operations/manifests.ts";
import type { Caller } from "./caller.ts";

const TOOLS = ["get_order", "list_orders", "cancel_order"];

const SERVERS = ["shop", "warehouse"];

/** Opens a change that stamps one number on every tool, so that a half-published one would show. */
export async function proposeRevision(caller: Caller, revision: number) {
  const edits = SERVERS.flatMap((server) =>
    TOOLS.map((name) => ({
      kind: "tool" as const,
      server,
      name,
      document: { name, description: `Revision ${revision}.`, inputSchema: { type: "object" } },
    })),
  );
  const number = (await caller.call(createChange, { edits })).changeRequest as number;
  await caller.call(getChange, { number, wait: 60 });
  return number;
}

/** For the first admin, while they may publish alone. */
export async function publishRevision(admin: Caller, revision: number) {
  return admin.call(publishChange, { number: await proposeRevision(admin, revision) });
}

/** The one revision that all tools are served at. Throws if they differ, or any is missing. */
export async function servedRevision(caller: Caller, release?: number) {
  const manifests = await Promise.all(
    SERVERS.map((name) => caller.call(getManifest, { name, release })),
  );
  const descriptions = manifests.flatMap(({ tools }) =>
    tools.map(({ description }) => String(description)),
  );
  if (descriptions.length !== SERVERS.length * TOOLS.length || new Set(descriptions).size !== 1) {
    throw new Error(`A release is not whole: ${descriptions.join(" ")}`);
  }
  return Number(/\d+/.exec(descriptions[0] as string));
}
