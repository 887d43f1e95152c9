import type { Registry } from "./context.ts";

const HOUR_MS = 3_600_000;
const DELIVERIES_KEPT_MS = 30 * 24 * HOUR_MS;

/** Deletes rows that have run out. Nothing relies on it: each is checked for expiry when read. */
export function startHousekeeping({ db: { client }, jobs }: Registry): void {
  jobs.every("housekeeping", HOUR_MS, async () => {
    const past = { lt: new Date() };
    await client.session.deleteMany({ where: { expiresAt: past } });
    await client.verification.deleteMany({ where: { expiresAt: past } });
    await client.invitation.deleteMany({ where: { expiresAt: past } });
    await client.attemptCount.deleteMany({ where: { resetsAt: past } });
    await client.jobClaim.deleteMany({
      where: { heldUntil: { lt: new Date(Date.now() - HOUR_MS) } },
    });
    await client.webhookDelivery.deleteMany({
      where: { nextAttemptAt: null, createdAt: { lt: new Date(Date.now() - DELIVERIES_KEPT_MS) } },
    });
  });
}
