import { describe, expect, test } from "vitest";
import { searchAudit } from "../operations/audit.ts";
import { createInvitation, listInvitations } from "../operations/members.ts";
import { sharedRegistry } from "../testing/registry.ts";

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
    ["[".repeat(100_000), 1, 257],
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

  test.each([
    ["/api/v1/invitations/preview", 64 * 1024, 403, "64 KB"],
    ["/api/v1/invitations", 32 * 2 ** 20, 422, "32 MB"],
  ])("to %s is read up to its limit, and gets 413 beyond", async (path, limit, status, size) => {
    const atLimit = '{"code": "x"}'.padEnd(limit);
    expect((await post(atLimit, {}, path)).status).toBe(status);
    const tooLarge = { status: 413, detail: expect.stringContaining(size) };
    expect(await post(`${atLimit} `, {}, path)).toMatchObject(tooLarge);
    expect(await post(new Blob([atLimit, atLimit]).stream(), {}, path)).toMatchObject(tooLarge);
  });

  test("with wrong fields gets a pointer to each", async () => {
    const problem = await site.admin.refusal(createInvitation, { email: "nobody", role: "owner" });
    expect(problem.status).toBe(422);
    expect(problem.errors.map(({ pointer }) => pointer)).toEqual(["/email", "/role"]);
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
});

test("metrics count requests by operation", async () => {
  await site.anonymous.fetch("/api/v1/teams");
  expect(await (await site.admin.fetch("/api/v1/metrics")).text()).toContain(
    'toolcharter_request_duration_seconds_count{operation="GET /api/v1/teams",status="401"} 1',
  );
});
