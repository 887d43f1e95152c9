import type { WebhookEvent } from "../../api/operations/webhooks.ts";
import type { Transaction } from "../../db/database.ts";
import { announce, defineEvent } from "../../db/events.ts";

export const DELIVERIES_QUEUED = defineEvent("deliveries-queued");

export async function queueDeliveries(
  tx: Transaction,
  webhookIds: string[],
  event: string,
  data: object,
): Promise<void> {
  if (webhookIds.length === 0) return;
  const now = new Date();
  const body = JSON.stringify({ type: event, timestamp: now, data });
  await tx.webhookDelivery.createMany({
    data: webhookIds.map((webhookId) => ({ webhookId, event, body, nextAttemptAt: now })),
  });
  announce(tx, DELIVERIES_QUEUED, null);
}

/** Takes the transaction of the change, so that exactly what was committed is announced. */
export async function enqueueWebhook(
  tx: Transaction,
  event: WebhookEvent,
  data: object,
): Promise<void> {
  // The row lock keeps a webhook from being deleted before its delivery is written.
  const webhooks = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Webhook" WHERE ${event} = ANY (events) FOR KEY SHARE`;
  await queueDeliveries(
    tx,
    webhooks.map(({ id }) => id),
    event,
    data,
  );
}
