import type { Transaction } from "../../db/database.ts";
import { lock } from "../../db/lock.ts";
import type { Registry } from "../context.ts";
import { BULK_WRITE, RELEASE_LOCK } from "../store/published.ts";
import { LONGEST_WAIT_SECONDS, waitForChecks } from "./checker.ts";
import { lockRequest } from "./requests.ts";
import { readStanding, type Standing } from "./standing.ts";

/**
 * Waits for a request's checks, then decides on it while nothing can move: no edit, release,
 * change of policy or change of members. If the wait runs out, the checks are still "running".
 */
export async function decideOnceChecked<Result>(
  registry: Registry,
  number: number,
  decide: (tx: Transaction, standing: Standing) => Promise<Result>,
): Promise<Result> {
  const deadline = Date.now() + LONGEST_WAIT_SECONDS * 1000;
  for (;;) {
    await waitForChecks(registry, number, Math.max(0, deadline - Date.now()) / 1000);
    const decided = await registry.db.transaction(async (tx) => {
      await lock(tx, RELEASE_LOCK);
      const standing = await readStanding(tx, await lockRequest(tx, number));
      const mayWait = Date.now() < deadline && !registry.closing.aborted;
      if (standing.checks.state.status === "running" && mayWait) return undefined;
      return { result: await decide(tx, standing) };
    }, BULK_WRITE);
    if (decided) return decided.result;
  }
}
