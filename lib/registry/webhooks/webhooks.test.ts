import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { searchAudit } from "../../api/operations/audit.ts";
import { updateSettings } from "../../api/operations/settings.ts";
import {
  createWebhook,
  deleteWebhook,
  listWebhookDeliveries,
  listWebhooks,
  retryWebhookDelivery,
  testWebhook,
} from "../../api/operations/webhooks.ts";
import { PATIENT } from "../../api/testing/process.ts";
import { sharedRegistry } from "../../api/testing/registry.ts";
import { enqueueWebhook } from "./outbox.ts";

const site = sharedRegistry();

// The manual's own sample checks the signatures.
const manual = readFileSync(new URL("../../../docs/access.md", import.meta.url), "utf8");
const sample = /```js\n(.*?)```/s.exec(manual)[1];
const { isAuthentic } = await import(`data:text/javascript,${encodeURIComponent(sample)}`);

/** A receiver that answers with these statuses in turn, then 200. */
async function addReceiver({ statuses = [], events, isAllowed = true } = {}) {
  const received = [];
  const server = createServer(async (request, response) => {
    received.push({ headers: request.headers, body: await text(request) });
    response.writeHead(statuses.shift() ?? 200, { location: "/moved" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  await site.admin.call(updateSettings, { allowedHosts: isAllowed ? [host] : [] });
  const { id, secret } = await site.admin.call(createWebhook, {
    url: `http://${host}/private-path`,
    events,
  });
  onTestFinished(async () => {
    await site.admin.call(deleteWebhook, { id });
    server.close();
  });
  const deliveries = async () => (await site.admin.call(listWebhookDeliveries, { id })).deliveries;
  return { id, secret, host, received, deliveries };
}

test("a delivery is signed, and retried under the same id until it is accepted", async () => {
  const { id, secret, received, deliveries } = await addReceiver({ statuses: [307] });
  await site.admin.call(testWebhook, { id });
  await expect.poll(deliveries, PATIENT).toMatchObject([{ state: "delivered", attempts: 2 }]);

  expect(received).toHaveLength(2);
  for (const { headers, body } of received) {
    expect(headers["webhook-id"]).toBe(received[0].headers["webhook-id"]);
    expect(isAuthentic(secret, headers, body)).toBe(true);
    expect(isAuthentic(secret, headers, `${body} `)).toBe(false);
  }
  expect(JSON.stringify(await site.admin.call(listWebhooks, {}))).not.toContain(secret);
  expect(JSON.stringify(await site.admin.call(searchAudit, {}))).not.toContain("private-path");
});

test("only what was committed is announced, and only to webhooks that asked for it", async () => {
  const { received, deliveries } = await addReceiver({ events: ["release.published"] });
  const { transaction } = site.registry.db;
  const rolledBack = transaction(async (tx) => {
    await enqueueWebhook(tx, "release.published", { release: 1 });
    throw new Error("Refused");
  });
  await expect(rolledBack).rejects.toThrow("Refused");
  await transaction((tx) => enqueueWebhook(tx, "drift.detected", {}));
  await transaction((tx) => enqueueWebhook(tx, "release.published", { release: 2 }));

  await expect.poll(deliveries, PATIENT).toMatchObject([{ state: "delivered" }]);
  expect(received.map(({ body }) => JSON.parse(body))).toMatchObject([
    { type: "release.published", data: { release: 2 } },
  ]);
});

test("a host that is not allowed is never called, and the delivery says why", async () => {
  const { id, host, received, deliveries } = await addReceiver({ isAllowed: false });
  await site.admin.call(testWebhook, { id });
  await expect
    .poll(deliveries, PATIENT)
    .toMatchObject([{ lastOutcome: expect.stringContaining("allowed hosts") }]);
  expect(received).toEqual([]);

  await site.admin.call(updateSettings, { allowedHosts: [host] });
  await site.admin.call(retryWebhookDelivery, { id, delivery: (await deliveries())[0].id });
  await expect.poll(deliveries, PATIENT).toMatchObject([{ state: "delivered" }]);
});
