import type { Registry } from "./context.ts";
import { startDriftChecks } from "./drift/schedule.ts";
import { startHousekeeping } from "./housekeeping.ts";
import { startDelivering } from "./webhooks/deliver.ts";

/** What a serving replica does unasked. Commands that only open the database do none of it. */
export async function startBackgroundWork(registry: Registry): Promise<void> {
  startHousekeeping(registry);
  startDelivering(registry);
  startDriftChecks(registry);
}
