import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { drain } from "../../http/server.ts";
import { describeLimit } from "../../testing/limits.ts";
import { searchAudit } from "../operations/audit.ts";
import { publishChange } from "../operations/changes.ts";
import { createInvitation, listInvitations } from "../operations/members.ts";
import { PASSWORD } from "../testing/caller.ts";
import { beginRequest } from "../testing/held-request.ts";
import { sharedRegistry } from "../testing/registry.ts";
import { DRAIN_MS } from "./serve.ts";

const site = sharedRegistry();

async function post(body, headers = {}, path = "/api/v1/invitations") {
  const response = await site.admin.fetch(path, { method: "POST", body, headers, duplex: "half" });
  return {
    status: response.status,
    type: response.headers.get("content-type"),
    ...(await response.json()),
  };
}

describe("a request's body", () => {
  test.each([
    ['{\n  "email": "a@example.com"\n  "role": "viewer"\n}', 3, 3],
    ["{\"email\": 'a'}", 1, 11],
    ['{"email": "a@example.com",\n}', 2, 1],
    ['{"email":', 1, 10],
    ['{"role": "viewer",\n "role": "admin", "email": "a@example.com"}', 2, 2],
  ])("that is malformed gets its line and column (%#)", async (body, line, column) => {
    expect(await post(body)).toMatchObject({ status: 400, code: "malformed-json", line, column });
    expect(await site.admin.call(listInvitations, {})).toEqual({ invitations: [] });
  });

  test("that is not an object, or not UTF-8, is refused", async () => {
    expect(await post("null")).toMatchObject({
      status: 422,
      detail: "The body must be a JSON object.",
    });
    expect(await post(Buffer.from('{"a":"é"}', "latin1"))).toMatchObject({
      status: 400,
      detail: "The body is not UTF-8 text.",
    });
  });

  test("is read with a byte order mark, and whatever its media type", async () => {
    const body = '\uFEFF{"email": "Form@Example.com", "role": "viewer"}';
    const answer = await post(body, { "content-type": "application/x-www-form-urlencoded" });
    expect(answer).toMatchObject({ status: 200, email: "form@example.com" });
  });

  test("with wrong fields gets a pointer to each", async () => {
    const problem = await site.admin.refusal(createInvitation, { email: "nobody", role: "owner" });
    expect(problem.status).toBe(422);
    expect(problem.errors.map(({ pointer }) => pointer)).toEqual(["/email", "/role"]);
  });
});

/** Sends the body padded to the limit, then one byte more, with its length declared and without. */
async function answerAtLimit(path, body, limit, size) {
  const atLimit = JSON.stringify(body).padEnd(limit);
  const answer = await post(atLimit, {}, path);
  const tooLarge = { status: 413, detail: expect.stringContaining(size) };
  expect(await post(`${atLimit} `, {}, path)).toMatchObject(tooLarge);
  expect(await post(new Blob([atLimit, " "]).stream(), {}, path)).toMatchObject(tooLarge);
  return answer;
}

describeLimit("The API / A request that needs no role, such as signing in", () => {
  test("is 64 KiB", async () => {
    const body = { email: site.admin.email, password: PASSWORD };
    expect((await answerAtLimit("/api/v1/sign-in", body, 2 ** 16, "64 KiB")).ok).toBe(true);
  });
});

describeLimit("The API / Any other request", () => {
  // backup.test.ts fills a request of this size with contracts.
  test("is 32 MiB", async () => {
    const inputSchema = { type: "object", properties: { ids: { items: { type: "integer" } } } };
    const document = { name: "count", description: "Counts ids.", inputSchema };
    const edits = [{ kind: "tool", server: "shop", name: "count", document }];
    const answer = await answerAtLimit("/api/v1/changes", { edits }, 2 ** 25, "32 MiB");
    const published = await site.admin.call(publishChange, { number: answer.changeRequest });
    expect(published.release).toBe(1);
  });
});

const VALIDATE = "/api/v1/manifests/shop/tools/count/validate";

describeLimit("The API / A payload to validate", () => {
  test("is 4 MiB, which is read to its end", async () => {
    const ids = [...Array(524_000).fill(1_234_567), "last"];
    const answer = await answerAtLimit(VALIDATE, { arguments: { ids } }, 2 ** 22, "4 MiB");
    expect(answer.violations).toMatchObject([{ pointer: "/ids/524000", code: "type" }]);
  });
});

test("validations that arrive together each get their own answer, or their own refusal", async () => {
  const cases = Array.from({ length: 5 }, (_, index) => [
    [{ arguments: { ids: [index] } }, {}, { valid: true }],
    [
      { arguments: { ids: [...Array(index).fill(0), "x"] } },
      {},
      { violations: [{ pointer: `/ids/${index}` }] },
    ],
    [{ neither: index }, {}, { status: 422 }],
    [{ arguments: {} }, { authorization: "Bearer tc_unknown" }, { status: 401 }],
  ]).flat();
  // The second round finds its connections open, so that its requests come at once.
  for (let round = 0; round < 2; round++) {
    const answers = cases.map(([body, headers]) => post(JSON.stringify(body), headers, VALIDATE));
    expect(await Promise.all(answers)).toMatchObject(cases.map(([, , answer]) => answer));
  }
});

describeLimit("The API / Nesting of a body, counting its own level", () => {
  const nested = (levels) => `{"arguments":${'{"a":'.repeat(levels - 1)}1${"}".repeat(levels)}`;

  test("is 256 levels", async () => {
    expect(await post(nested(256), {}, VALIDATE)).toMatchObject({ valid: true });
    const tooDeep = { status: 400, detail: expect.stringContaining("256 levels") };
    expect(await post(nested(257), {}, VALIDATE)).toMatchObject(tooDeep);
    expect(await post("[".repeat(100_000))).toMatchObject({ ...tooDeep, line: 1, column: 257 });
  });
});

describeLimit("The API / A request under way at shutdown", () => {
  test("has 25 seconds", async () => {
    const server = createServer((request, response) => request.pipe(response));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const begin = () =>
      beginRequest({ url: `http://127.0.0.1:${server.address().port}` }, "PUT", "/");
    const [inTime, late] = [await begin(), await begin()];

    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const drained = drain(server, DRAIN_MS);
    vi.advanceTimersByTime(24_900);
    inTime.sent.end("done");
    expect((await inTime.answered).resume().statusCode).toBe(200);
    vi.advanceTimersByTime(200);
    await expect(late.answered).rejects.toMatchObject({ code: "ECONNRESET" });
    await drained;
  });
});

test.each([
  ["GET", "/api/v1/manifests/shop?environment=staging", undefined, "env"],
  ["GET", "/api/v1/audit?q=refund", undefined, "query"],
  ["POST", "/api/v1/rollback", '{"name": "shop", "env": "staging", "reason": "x"}', "environment"],
])("%s %s is not carried out as if it named nothing", async (method, path, body, rightName) => {
  expect(await (await site.admin.fetch(path, { method, body })).json()).toMatchObject({
    status: 422,
    detail: expect.stringContaining(`takes "${rightName}"`),
  });
});

test("query parameters take their declared types, and an empty one its default", async () => {
  expect((await site.admin.call(searchAudit, { limit: 1 })).events).toHaveLength(1);
  expect((await site.admin.fetch("/api/v1/audit?limit=&from=")).status).toBe(200);
  expect((await site.admin.refusal(searchAudit, { limit: "many" })).errors[0].pointer).toBe(
    "/limit",
  );
});

test.each([
  ["GET", "/api/v1/nothing", 404],
  ["PUT", "/api/v1/members", 405],
  ["DELETE", "/api/v1/teams/%E0%A4", 400],
  ["DELETE", "/api/v1/teams/%00", 422],
])("%s %s gets a problem document with status %i", async (method, path, status) => {
  const response = await site.admin.fetch(path, { method });
  expect(response.headers.get("content-type")).toContain("application/problem+json");
  expect(await response.json()).toMatchObject({ status, detail: expect.any(String) });
  expect(response.headers.get("allow")).toBe(status === 405 ? "GET, HEAD" : null);
});

test("metrics count requests by operation, and long polls apart", async () => {
  await site.anonymous.fetch("/api/v1/teams");
  await site.admin.fetch("/api/v1/manifests/shop?wait=1");
  const metrics = await (await site.admin.fetch("/api/v1/metrics")).text();
  expect(metrics).toContain('_count{operation="GET /api/v1/teams",status="401"} 1');
  expect(metrics).toContain('_count{operation="GET /api/v1/manifests/{name}?wait",status="200"} 1');
});
