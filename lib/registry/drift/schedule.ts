import pLimit from "p-limit";
import type { Registry } from "../context.ts";
import { Refusal } from "../errors.ts";
import { lookAt } from "./check.ts";
import { readTargets } from "./targets.ts";

/** How soon a server that has just been given a URL is looked at. */
const LONGEST_PAUSE_MS = 30_000;
const CHECKS_AT_ONCE = 4;

/** Every replica runs this. A claim on each server gives its check to one of them. */
export function startDriftChecks(registry: Registry): void {
  const { jobs, config, db, closing } = registry;
  const intervalMs = config.driftSeconds * 1000;
  if (intervalMs === 0) return;
  const inTurn = pLimit(CHECKS_AT_ONCE);

  jobs.repeat("drift", Math.min(intervalMs, LONGEST_PAUSE_MS), async () => {
    const checks = (await readTargets(db.client)).map(({ server, environment, url }) =>
      inTurn(async () => {
        if (url === null || closing.aborted) return;
        if (!(await jobs.claim(`drift:${server}/${environment}`, intervalMs))) return;
        await lookAt(registry, "system", { server, environment, url }).catch((error) => {
          // A server that has not been promoted to an environment has nothing there to drift from.
          if (!(error instanceof Refusal && error.status === 404)) throw error;
        });
      }),
    );
    const failure = (await Promise.allSettled(checks)).find(({ status }) => status === "rejected");
    if (failure?.status === "rejected") throw failure.reason;
  });
}
