import type { Queryable, Transaction } from "../../db/database.ts";
import { jsonBatchesOf } from "../store/batches.ts";
import type { PreparedEdit } from "./prepare-edits.ts";

export async function insertEdits(
  tx: Transaction,
  change: number,
  revision: number,
  edits: readonly PreparedEdit[],
): Promise<void> {
  for (const batch of jsonBatchesOf(edits)) {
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
