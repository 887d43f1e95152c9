import { countOf } from "../../engine/text/phrases.ts";
import type { Call } from "../call.ts";
import type { Settings } from "../config/settings.ts";
import { Refusal } from "../refusal.ts";
import type { Store } from "../state/store.ts";

type Limits = Settings["limits"];

/** How long the count of a task that has an id is kept, from its first call. */
const TASK_LIFETIME_SECONDS = 86_400;

export function isCounted({ tool: { policy } }: Call, limits: Limits): boolean {
  return (
    (limits.callsPerMinute ?? policy.maxCallsPerMinute ?? policy.maxCallsPerTask) !== undefined
  );
}

/** Rates come first, so that a call which has to wait does not use up its task's allowance. */
export async function countCall(call: Call, limits: Limits, store: Store): Promise<void> {
  const { caller, tool } = call;
  const { maxCallsPerMinute, maxCallsPerTask: most } = tool.policy;
  if (limits.callsPerMinute !== undefined)
    await countRate(call, store, "rate", limits.callsPerMinute);
  if (maxCallsPerMinute !== undefined)
    await countRate(call, store, `rate${tool.key}`, maxCallsPerMinute);

  if (most === undefined) return;
  const window = caller.task === undefined ? limits.taskWindowSeconds : TASK_LIFETIME_SECONDS;
  const { total } = await store.increment(caller, `task${tool.key}${caller.task ?? ""}`, window);
  if (total <= most) return;
  throw new Refusal({
    code: "task_limit_reached",
    class: "permission",
    message: `${tool.name} was not called, because one task may call it only ${countOf(most, "time")}.`,
    next: "Do not call it again. Tell the user what is done and what is left.",
  });
}

async function countRate(call: Call, store: Store, name: string, most: number): Promise<void> {
  const { total, resetsInMs } = await store.increment(call.caller, name, 60);
  if (total <= most) return;
  throw new Refusal({
    code: "rate_limited",
    class: "transient",
    message: `${call.tool.name} was not called, because the limit is ${countOf(most, "call")} a minute.`,
    next: `Wait ${countOf(Math.ceil(resetsInMs / 1000), "second")}, then send the same call again.`,
    retryAfterMs: resetsInMs,
  });
}
