import { readSettings } from "../../../registry/settings/settings.ts";
import { updateSettings } from "../../../registry/settings/update.ts";
import {
  createWebhook,
  deleteWebhook,
  listDeliveries,
  listWebhooks,
  retryDelivery,
  testWebhook,
} from "../../../registry/webhooks/manage.ts";
import * as settings from "../../operations/settings.ts";
import * as webhooks from "../../operations/webhooks.ts";
import { handle } from "../handler.ts";

export const settingsHandlers = [
  handle(settings.getSettings, ({ db }) => readSettings(db.client)),
  handle(settings.updateSettings, updateSettings),
  handle(webhooks.listWebhooks, listWebhooks),
  handle(webhooks.createWebhook, createWebhook),
  handle(webhooks.deleteWebhook, deleteWebhook),
  handle(webhooks.testWebhook, testWebhook),
  handle(webhooks.listWebhookDeliveries, listDeliveries),
  handle(webhooks.retryWebhookDelivery, retryDelivery),
];
