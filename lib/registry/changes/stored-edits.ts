import type { Queryable, Transaction } from "../../db/database.ts";
import type { PreparedEdit } from "./prepare-edits.ts";

/** Encoding one statement's rows holds up the request thread, so statements are small. */
const EDITS_PER_STATEMENT = 100;

export async function insertEdits(
  tx: Transaction,
  change: number,
  revision: number,
  edits: readonly PreparedEdit[],
): Promise<void> {
  for (let start = 0; start < edits.length; start += EDITS_PER_STATEMENT) {
    const batch = JSON.stringify(edits.slice(start, start + EDITS_PER_STATEMENT));
    await tx.$executeRaw`
      INSERT INTO "Edit" (change, revision, key, "targetKey", document, text, "syntaxError", digest, "baseVersion")
      SELECT ${change}::int, ${revision}::int, key, "targetKey", document, text, "syntaxError", digest, "baseVersion"
      FROM json_populate_recordset(NULL::"Edit", ${batch}::json)`;
  }
}

/** In the order in which they were written, without editors' own text. */
export function readEdits(db: Queryable, change: number): Promise<Omit<PreparedEdit, "text">[]> {
  return db.$queryRaw`
    SELECT key, "targetKey", document, "syntaxError", digest, "baseVersion"
    FROM "Edit" WHERE change = ${change} ORDER BY id`;
}
