import type { Queryable } from "../db/database.ts";

const HOUR_MS = 3_600_000;
const DELIVERIES_KEPT_MS = 30 * 24 * HOUR_MS;

/** No refusal relies on it: each row is checked for expiry when it is read. */
export async function deleteExpiredRows(db: Queryable): Promise<void> {
  const before = (agoMs: number): { lt: Date } => ({ lt: new Date(Date.now() - agoMs) });
  const past = before(0);
  await db.session.deleteMany({ where: { expiresAt: past } });
  await db.verification.deleteMany({ where: { expiresAt: past } });
  await db.invitation.deleteMany({ where: { expiresAt: past } });
  await db.attemptCount.deleteMany({ where: { resetsAt: past } });
  await db.jobClaim.deleteMany({ where: { heldUntil: before(HOUR_MS) } });
  await db.webhookDelivery.deleteMany({
    where: { nextAttemptAt: null, createdAt: before(DELIVERIES_KEPT_MS) },
  });
}
