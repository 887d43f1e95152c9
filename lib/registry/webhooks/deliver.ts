import { createGuardedFetch } from "../../live/guard.ts";
import type { Registry } from "../context.ts";
import { currentSettings } from "../settings/settings.ts";
import { DELIVERIES_QUEUED } from "./outbox.ts";
import { signatureHeaders } from "./signature.ts";

/** The wait after each failed attempt: about a day in all. */
const RETRY_DELAYS_SECONDS = [2, 10, 60, 300, 1800, 7200, 18_000, 36_000, 36_000];
const TIMEOUT_MS = 10_000;
const POLL_MS = 2000;
const MOST_AT_ONCE = 16;

interface Attempt {
  id: string;
  body: string;
  attempts: number;
  url: string;
  secret: string;
}

/** Moving the next attempt forward is the claim: if this replica dies, another tries in a minute. */
function claimDue({ db }: Registry, limit: number): Promise<Attempt[]> {
  return db.client.$queryRaw`
    WITH due AS MATERIALIZED (
      SELECT id FROM "WebhookDelivery" WHERE "nextAttemptAt" <= ${new Date()}
      ORDER BY "nextAttemptAt" LIMIT ${limit} FOR UPDATE SKIP LOCKED
    )
    UPDATE "WebhookDelivery" AS delivery
    SET attempts = attempts + 1, "nextAttemptAt" = ${new Date(Date.now() + 60_000)}
    FROM due, "Webhook" AS webhook
    WHERE delivery.id = due.id AND webhook.id = delivery."webhookId"
    RETURNING delivery.id, body, attempts, url, secret`;
}

async function post(
  registry: Registry,
  { id, body, url, secret }: Attempt,
): Promise<{ ok: boolean; outcome: string }> {
  const fetchAllowed = createGuardedFetch({ allowedHosts: currentSettings(registry).allowedHosts });
  try {
    const response = await fetchAllowed(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": "toolcharter",
        ...signatureHeaders(secret, id, body),
      },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return { ok: response.ok, outcome: `HTTP ${response.status}` };
  } catch (error) {
    const { name, message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    if (name === "TimeoutError")
      return { ok: false, outcome: `No answer within ${TIMEOUT_MS / 1000} seconds` };
    return { ok: false, outcome: message || String(code) };
  }
}

async function deliver(registry: Registry, attempt: Attempt): Promise<void> {
  const { ok, outcome } = await post(registry, attempt);
  const delay = ok ? undefined : RETRY_DELAYS_SECONDS[attempt.attempts - 1];
  await registry.db.client.webhookDelivery.updateMany({
    where: { id: attempt.id },
    data: {
      lastOutcome: outcome,
      deliveredAt: ok ? new Date() : null,
      nextAttemptAt: delay === undefined ? null : new Date(Date.now() + delay * 1000),
    },
  });
  if (!ok)
    registry.log.warn(
      { delivery: attempt.id, attempt: attempt.attempts, outcome },
      "A webhook was not delivered",
    );
}

/** Sends what is in the outbox, at least once each, until shutdown. */
export function startDelivering(registry: Registry): void {
  let sending = 0;

  const sendDue = async (): Promise<void> => {
    if (registry.closing.aborted || sending >= MOST_AT_ONCE) return;
    for (const attempt of await claimDue(registry, MOST_AT_ONCE - sending)) {
      sending++;
      registry.jobs.run("webhook", async () => {
        await deliver(registry, attempt).finally(() => sending--);
        await sendDue();
      });
    }
  };

  registry.events.on(DELIVERIES_QUEUED, () => registry.jobs.run("webhooks", sendDue));
  registry.jobs.repeat("webhooks", POLL_MS, sendDue);
}
