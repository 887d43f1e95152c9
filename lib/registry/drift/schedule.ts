import pLimit from "p-limit";
import type { Registry } from "../context.ts";
import { lookAt } from "./check.ts";
import { readTargets, type Target } from "./targets.ts";

/** How soon a server that has just been given a URL is looked at. */
const LONGEST_PAUSE_MS = 30_000;
const CHECKS_AT_ONCE = 4;

/** Every replica runs this. A claim on each server gives its check to one of them. */
export function startDriftChecks(registry: Registry): void {
  const { jobs, config, db, log, closing } = registry;
  const intervalMs = config.driftSeconds * 1000;
  if (intervalMs === 0) return;
  const inTurn = pLimit(CHECKS_AT_ONCE);

  const checkIfDue = async (target: Target): Promise<void> => {
    const { server, environment, url } = target;
    if (url === null || closing.aborted) return;
    try {
      if (!(await jobs.claim(`drift:${server}/${environment}`, intervalMs))) return;
      await lookAt(registry, "system", { ...target, url });
    } catch (err) {
      log.warn({ err, server, environment }, "A scheduled drift check failed");
    }
  };
  jobs.repeat("drift", Math.min(intervalMs, LONGEST_PAUSE_MS), async () => {
    const targets = await readTargets(db.client);
    await Promise.all(targets.map((target) => inTurn(checkIfDue, target)));
  });
}
