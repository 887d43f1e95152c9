import type { Transaction } from "./database.ts";

/** Waits for other transactions that hold this name, on any replica, and holds it until the end. */
export async function lock(tx: Transaction, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}
