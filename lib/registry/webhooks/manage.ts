import type { Webhook, WebhookDelivery, WebhookEvent } from "../../api/operations/webhooks.ts";
import type { Queryable } from "../../db/database.ts";
import { announce } from "../../db/events.ts";
import type { Webhook as WebhookRow } from "../../db/generated/client.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { invalidAt, notFound } from "../errors.ts";
import { DELIVERIES_QUEUED, queueDeliveries } from "./outbox.ts";
import { createSigningSecret } from "./signature.ts";

function toWebhook({ id, url, events, createdAt }: WebhookRow): Webhook {
  return { id, url, events: events as WebhookEvent[], createdAt: createdAt.toISOString() };
}

async function findWebhook(db: Queryable, id: string): Promise<WebhookRow> {
  const webhook = await db.webhook.findUnique({ where: { id } });
  if (!webhook) throw notFound("No such webhook exists.");
  return webhook;
}

export async function listWebhooks({ db }: Registry): Promise<{ webhooks: Webhook[] }> {
  return {
    webhooks: (await db.client.webhook.findMany({ orderBy: { id: "asc" } })).map(toWebhook),
  };
}

export function createWebhook(
  { db }: Registry,
  actor: Actor,
  { url, events }: { url: string; events: WebhookEvent[] },
): Promise<Webhook & { secret: string }> {
  const { host, username, password } = new URL(url);
  if (username || password) {
    const message =
      "The address cannot hold a user name or password. Deliveries are signed instead.";
    throw invalidAt("/url", message);
  }
  return db.transaction(async (tx) => {
    const webhook = await tx.webhook.create({
      data: { url, events: [...new Set(events)], secret: createSigningSecret() },
    });
    // Every member reads the audit log, and a webhook's path is often a secret.
    await recordAudit(tx, actor, {
      action: "webhook.created",
      subject: `webhook:${webhook.id}`,
      summary: `Added a webhook to ${host}`,
      details: { host, events: webhook.events },
    });
    return { ...toWebhook(webhook), secret: webhook.secret };
  });
}

export function deleteWebhook(
  { db }: Registry,
  actor: Actor,
  { id }: { id: string },
): Promise<void> {
  return db.transaction(async (tx) => {
    const { host } = new URL((await findWebhook(tx, id)).url);
    await tx.webhook.deleteMany({ where: { id } });
    await recordAudit(tx, actor, {
      action: "webhook.deleted",
      subject: `webhook:${id}`,
      summary: `Deleted a webhook to ${host}`,
    });
  });
}

export function testWebhook({ db }: Registry, actor: Actor, { id }: { id: string }): Promise<void> {
  return db.transaction(async (tx) => {
    await findWebhook(tx, id);
    await queueDeliveries(tx, [id], "webhook.tested", { by: actor.email });
  });
}

export async function listDeliveries(
  { db }: Registry,
  _actor: Actor,
  { id }: { id: string },
): Promise<{ deliveries: WebhookDelivery[] }> {
  await findWebhook(db.client, id);
  const rows = await db.client.webhookDelivery.findMany({
    where: { webhookId: id },
    omit: { body: true, webhookId: true },
    orderBy: { createdAt: "desc" },
    take: 50,
  });
  const deliveries = rows.map(
    ({ deliveredAt, createdAt, nextAttemptAt, ...row }): WebhookDelivery => {
      const undelivered = nextAttemptAt ? "pending" : "failed";
      return {
        ...row,
        state: deliveredAt ? "delivered" : undelivered,
        createdAt: createdAt.toISOString(),
        nextAttemptAt: nextAttemptAt?.toISOString() ?? null,
      };
    },
  );
  return { deliveries };
}

export function retryDelivery(
  { db }: Registry,
  _actor: Actor,
  { id, delivery }: { id: string; delivery: string },
): Promise<void> {
  return db.transaction(async (tx) => {
    const { count } = await tx.webhookDelivery.updateMany({
      where: { id: delivery, webhookId: id },
      data: { nextAttemptAt: new Date(), deliveredAt: null },
    });
    if (count === 0) throw notFound("The webhook has no such delivery.");
    announce(tx, DELIVERIES_QUEUED, null);
  });
}
