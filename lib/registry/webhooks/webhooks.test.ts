import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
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
import { DAY_MS, MINUTE_MS, skipAhead } from "../../api/testing/clock.ts";
import { PATIENT } from "../../api/testing/process.ts";
import { sharedRegistry } from "../../api/testing/registry.ts";
import { describeLimit, itAtLength } from "../../testing/limits.ts";
import { listen } from "../../testing/listen.ts";
import { deleteExpiredRows } from "../housekeeping.ts";
import { DELIVERIES_QUEUED, enqueueWebhook, queueDeliveries } from "./outbox.ts";

const site = sharedRegistry();

// The manual's own sample checks the signatures.
const manual = readFileSync(new URL("../../../docs/access.md", import.meta.url), "utf8");
const sample = /```js\n(.*?)```/s.exec(manual)[1];
const { isAuthentic } = await import(`data:text/javascript,${encodeURIComponent(sample)}`);

/** A receiver that answers with these statuses in turn, then 200, once `beforeAnswer` is done. */
async function addReceiver({ statuses = [], events, isAllowed = true, beforeAnswer } = {}) {
  const received = [];
  const { host } = await listen(async (request, response) => {
    received.push({ headers: request.headers, body: await text(request) });
    await beforeAnswer?.();
    response.writeHead(statuses.shift() ?? 200, { location: "/moved" }).end();
  });
  await site.admin.call(updateSettings, { allowedHosts: isAllowed ? [host] : [] });
  const { id, secret } = await site.admin.call(createWebhook, {
    url: `http://${host}/private-path`,
    events,
  });
  onTestFinished(() => site.admin.call(deleteWebhook, { id }));
  const deliveries = async () => (await site.admin.call(listWebhookDeliveries, { id })).deliveries;
  return { id, secret, host, received, deliveries };
}

const sendWhatIsDue = () => site.registry.events.deliver(DELIVERIES_QUEUED);

/** Skips to each retry until none is left, and returns the hours that it skipped. */
async function runThroughRetries(deliveries) {
  const start = Date.now();
  for (;;) {
    await site.registry.jobs.settled();
    const [{ nextAttemptAt }] = await deliveries();
    if (nextAttemptAt === null) return (Date.now() - start) / (60 * MINUTE_MS);
    skipAhead(Date.parse(nextAttemptAt) - Date.now());
    await sendWhatIsDue();
  }
}

test("a delivery is signed, and retried under the same id until it is accepted", async () => {
  const { id, secret, received, deliveries } = await addReceiver({ statuses: [307] });
  await site.admin.call(testWebhook, { id });
  await runThroughRetries(deliveries);
  expect(await deliveries()).toMatchObject([{ state: "delivered", attempts: 2 }]);

  expect(received).toHaveLength(2);
  for (const { headers, body } of received) {
    expect(headers["webhook-id"]).toBe(received[0].headers["webhook-id"]);
    expect(isAuthentic(secret, headers, body)).toBe(true);
    expect(isAuthentic(secret, headers, `${body} `)).toBe(false);
  }
  expect(JSON.stringify(await site.admin.call(listWebhooks, {}))).not.toContain(secret);
  expect(JSON.stringify(await site.admin.call(searchAudit, {}))).not.toContain("private-path");
});

describeLimit("Access / Attempts at one webhook delivery", () => {
  test.each([
    [9, "delivered"],
    [10, "failed"],
  ])("are 10, over 28 hours: after %i refusals it is %s", async (refusals, state) => {
    const { id, received, deliveries } = await addReceiver({ statuses: Array(refusals).fill(503) });
    await site.admin.call(testWebhook, { id });
    expect(Math.round(await runThroughRetries(deliveries))).toBe(28);
    expect(await deliveries()).toMatchObject([{ state, attempts: 10 }]);
    expect(received).toHaveLength(10);
  });
});

describeLimit("Access / A webhook's answer", () => {
  const CASES = [
    [9, "HTTP 200"],
    [11, "No answer within 10 seconds"],
  ];

  async function outcomeAfter(beforeAnswer) {
    const { id, deliveries } = await addReceiver({ beforeAnswer });
    await site.admin.call(testWebhook, { id });
    await site.registry.jobs.settled();
    return (await deliveries())[0].lastOutcome;
  }

  test.each(CASES)("after %i seconds gives %j", async (seconds, outcome) => {
    // Fake timers do not reach `AbortSignal.timeout`, so the receiver fires it if its time has passed.
    const timer = new AbortController();
    const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(timer.signal);
    onTestFinished(() => timeout.mockRestore());
    const letTimePass = () => {
      const [allowedMs] = timeout.mock.lastCall;
      if (seconds * 1000 >= allowedMs) timer.abort(new DOMException("Timed out", "TimeoutError"));
    };
    expect(await outcomeAfter(letTimePass)).toBe(outcome);
  });

  itAtLength.each(CASES)("after %i real seconds gives %j", async (seconds, outcome) => {
    expect(await outcomeAfter(() => sleep(seconds * 1000))).toBe(outcome);
  });
});

describeLimit("Access / A webhook's finished deliveries", () => {
  test("are kept for 30 days, and the newest 50 are listed", async () => {
    const { id, deliveries } = await addReceiver();
    const { db, jobs } = site.registry;
    await db.transaction((tx) => queueDeliveries(tx, Array(50).fill(id), "older", {}));
    await jobs.settled();
    expect(await deliveries()).toHaveLength(50);
    await site.admin.call(testWebhook, { id });
    await jobs.settled();

    skipAhead(30 * DAY_MS - MINUTE_MS);
    await deleteExpiredRows(db.client);
    const events = (await deliveries()).map(({ event }) => event);
    expect(events).toEqual(["webhook.tested", ...Array(49).fill("older")]);
    skipAhead(2 * MINUTE_MS);
    await deleteExpiredRows(db.client);
    expect(await deliveries()).toEqual([]);
  });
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
