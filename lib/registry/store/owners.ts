import type { Queryable } from "../../db/database.ts";
import { type Subject, subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import { readPublished } from "./published.ts";

/** The key of the document that names a subject's owners. Toolsets have none. */
export function ownersKeyOf({ kind, server, name }: Subject): string | undefined {
  if (kind === "toolset") return undefined;
  const isType = kind === "type" || kind === "type-owners";
  return subjectKey({ kind: isType ? "type-owners" : "server", name: server ?? name });
}

/** Gives the published owners of each of these keys. */
export async function readOwners(
  db: Queryable,
  keys: readonly string[],
): Promise<(key: string) => string[]> {
  const holderOf = (key: string): string => ownersKeyOf(subjectOfKey(key)) ?? "";
  const holders = await readPublished(db, { keys: [...new Set(keys.map(holderOf))] });
  return (key) => JSON.parse(holders.get(holderOf(key))?.document ?? "{}").owners ?? [];
}
