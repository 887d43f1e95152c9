import { codeList } from "@/components/contract/sentence";
import type { Policy, SharedDefinitions } from "@/lib/engine/contract/types";
import { conditionOf, scopeOf } from "@/lib/engine/explain/conditions";
import { lowerSchema } from "@/lib/engine/schema/lower";
import type { Schema } from "@/lib/engine/schema/types";
import { countOf } from "@/lib/engine/text/phrases";

function confirmationSentence(when: Schema, shared: SharedDefinitions): string {
  const condition =
    when !== true && conditionOf(lowerSchema(when, { shared: { $defs: shared } }), scopeOf(""));
  return `A person must confirm ${condition ? `the call when ${condition}` : "every call"}.`;
}

/** What a gateway enforces for a tool, a sentence for each setting. */
export function policySentences(policy: Policy, shared: SharedDefinitions): string[] {
  const {
    scopes = [],
    neverInvent = [],
    confirmWhen = false,
    tenantArgument,
    idempotencyKeyArgument,
  } = policy;
  const { timeoutMs, maxRetries, maxCallsPerTask, maxCallsPerMinute } = policy;
  return [
    scopes.length > 0 && `The caller needs ${codeList(scopes)}.`,
    tenantArgument !== undefined && `\`${tenantArgument}\` must name the caller's own tenant.`,
    confirmWhen !== false && confirmationSentence(confirmWhen, shared),
    neverInvent.length > 0 && `The model must never invent ${codeList(neverInvent)}.`,
    idempotencyKeyArgument !== undefined &&
      `A call that repeats its \`${idempotencyKeyArgument}\` takes effect once.`,
    timeoutMs !== undefined && `A call times out after ${countOf(timeoutMs / 1000, "second")}.`,
    maxRetries !== undefined && `At most ${countOf(maxRetries, "retry", "retries")}.`,
    maxCallsPerTask !== undefined && `At most ${countOf(maxCallsPerTask, "call")} in a task.`,
    maxCallsPerMinute !== undefined && `At most ${countOf(maxCallsPerMinute, "call")} a minute.`,
  ].filter((sentence) => sentence !== false);
}
