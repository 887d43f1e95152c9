import type { Registry } from "./context.ts";
import { startDriftChecks } from "./drift/schedule.ts";
import { deleteExpiredRows } from "./housekeeping.ts";
import { startDelivering } from "./webhooks/deliver.ts";

const HOUSEKEEPING_MS = 3_600_000;

/** What a serving replica does unasked. Commands that only open the database do none of it. */
export function startBackgroundWork(registry: Registry): void {
  registry.jobs.every("housekeeping", HOUSEKEEPING_MS, () => deleteExpiredRows(registry.db.client));
  startDelivering(registry);
  startDriftChecks(registry);
}
