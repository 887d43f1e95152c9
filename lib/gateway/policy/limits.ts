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
  // A tool keeps its counts under any name that a toolset gives it.
  const toolKey = JSON.stringify([tool.server, tool.upstreamName]);
  await countRate(call, store, `rate:${caller.key}`, limits.callsPerMinute);
  await countRate(call, store, `rate:${caller.key}${toolKey}`, tool.policy.maxCallsPerMinute);

  const most = tool.policy.maxCallsPerTask;
  if (most === undefined) return;
  const window = caller.task === undefined ? limits.taskWindowSeconds : TASK_LIFETIME_SECONDS;
  const { total } = await store.increment(
    `task:${caller.key}${toolKey}${caller.task ?? ""}`,
    window,
  );
  if (total <= most) return;
  throw new Refusal({
    code: "task_limit_reached",
    class: "permission",
    message: `${tool.name} was not called, because one task may call it only ${countOf(most, "time")}.`,
    next: "Do not call it again. Tell the user what is done and what is left.",
  });
}

async function countRate(call: Call, store: Store, key: string, most?: number): Promise<void> {
  if (most === undefined) return;
  const { total, resetsInMs } = await store.increment(key, 60);
  if (total <= most) return;
  throw new Refusal({
    code: "rate_limited",
    class: "transient",
    message: `${call.tool.name} was not called, because the limit is ${countOf(most, "call")} a minute.`,
    next: `Wait ${countOf(Math.ceil(resetsInMs / 1000), "second")}, then send the same call again.`,
    retryAfterMs: resetsInMs,
  });
}
