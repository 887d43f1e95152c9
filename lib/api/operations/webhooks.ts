import { z } from "zod";
import { defineOperation } from "./define.ts";
import { done, noInput, timestamp } from "./fields.ts";

const tag = "Webhooks";

export const WEBHOOK_EVENTS = [
  "review.requested",
  "release.published",
  "release.promoted",
  "release.rolled-back",
  "drift.detected",
] as const;
export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];

const webhook = z.object({
  id: z.string(),
  url: z.string(),
  events: z.array(z.enum(WEBHOOK_EVENTS)),
  createdAt: timestamp,
});
export type Webhook = z.output<typeof webhook>;

const delivery = z.object({
  id: z.string(),
  event: z.string(),
  state: z.enum(["pending", "delivered", "failed"]),
  attempts: z.int(),
  lastOutcome: z.string().nullable().describe('Such as "HTTP 503".'),
  createdAt: timestamp,
  nextAttemptAt: timestamp.nullable(),
});
export type WebhookDelivery = z.output<typeof delivery>;

export const listWebhooks = defineOperation({
  method: "GET",
  path: "/api/v1/webhooks",
  tag,
  summary: "List webhooks",
  permission: "admin",
  input: noInput,
  output: z.object({ webhooks: z.array(webhook) }),
});

export const createWebhook = defineOperation({
  method: "POST",
  path: "/api/v1/webhooks",
  tag,
  summary: "Add a webhook",
  description: "Deliveries are signed as the Standard Webhooks specification describes.",
  permission: "admin",
  input: z.strictObject({
    url: z.url({ protocol: /^https?$/ }).max(2000),
    events: z
      .array(z.enum(WEBHOOK_EVENTS))
      .min(1)
      .default([...WEBHOOK_EVENTS]),
  }),
  output: webhook.extend({ secret: z.string().describe("The signing secret. Shown once.") }),
});

export const deleteWebhook = defineOperation({
  method: "DELETE",
  path: "/api/v1/webhooks/{id}",
  tag,
  summary: "Delete a webhook",
  permission: "admin",
  input: z.object({ id: z.string() }),
  output: done,
});

export const testWebhook = defineOperation({
  method: "POST",
  path: "/api/v1/webhooks/{id}/test",
  tag,
  summary: "Queue a test delivery",
  permission: "admin",
  input: z.object({ id: z.string() }),
  output: done,
});

export const listWebhookDeliveries = defineOperation({
  method: "GET",
  path: "/api/v1/webhooks/{id}/deliveries",
  tag,
  summary: "List a webhook's latest deliveries",
  permission: "admin",
  input: z.object({ id: z.string() }),
  output: z.object({ deliveries: z.array(delivery) }),
});

export const retryWebhookDelivery = defineOperation({
  method: "POST",
  path: "/api/v1/webhooks/{id}/deliveries/{delivery}/retry",
  tag,
  summary: "Send a delivery again",
  permission: "admin",
  input: z.object({ id: z.string(), delivery: z.string() }),
  output: done,
});
