import type { Queryable } from "../../db/database.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { ownersKeyOf } from "../policy/owners.ts";
import { readPublished } from "./published.ts";

/** Gives the published owners of each of these keys. */
export async function readOwners(
  db: Queryable,
  keys: readonly string[],
): Promise<(key: string) => string[]> {
  const holderOf = (key: string): string => ownersKeyOf(subjectOfKey(key)) ?? "";
  const holders = await readPublished(db, { keys: [...new Set(keys.map(holderOf))] });
  return (key) => JSON.parse(holders.get(holderOf(key))?.document ?? "{}").owners ?? [];
}
