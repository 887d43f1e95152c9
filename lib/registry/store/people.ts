import type { Person } from "../../api/operations/registry-shapes.ts";
import type { Queryable } from "../../db/database.ts";
import { membersById } from "../access/owners.ts";

export type PersonOf = (id: string) => Person;

/** Names the members that rows refer to, in one query. Members' rows are never deleted. */
export async function readPeople(db: Queryable, ids: Iterable<string>): Promise<PersonOf> {
  const members = await membersById(db, ids);
  return (id) => members.get(id) as Person;
}
