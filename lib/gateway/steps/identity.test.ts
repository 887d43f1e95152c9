import { generateKeyPair, UnsecuredJWT } from "jose";
import { describe, expect, test } from "vitest";
import { connect } from "../testing/clients.ts";
import { KEYS, startTestGateway, tool } from "../testing/gateway.ts";
import { AUDIENCE, ISSUER, startWithIssuer } from "../testing/issuer.ts";

const agents = [
  { name: "one", key: { env: "ONE" }, scopes: ["write"], tenant: "acme" },
  { name: "two", key: { env: "TWO" }, scopes: ["toolcharter:metrics"] },
];

describe("a token", () => {
  test("gives the server its subject, tenant and task, and opens the tools of its scopes", async () => {
    const gateway = await startWithIssuer([tool("write", { policy: { scopes: ["a", "b"] } })]);
    const token = await gateway.sign({ scope: "a b", tenant: "Müller\r\nAG", task_id: "t1" });
    expect((await gateway.call("write", {}, { token })).code).toBeUndefined();
    expect(gateway.server.calls[0].headers).toMatchObject({
      "toolcharter-caller": "agent-7",
      "toolcharter-issuer": ISSUER,
      "toolcharter-tenant": `=?base64?${Buffer.from("Müller\r\nAG").toString("base64")}?=`,
      "toolcharter-task": "t1",
    });
    const narrower = await gateway.sign({ scp: ["a"] });
    expect((await gateway.call("write", {}, { token: narrower })).code).toBe(-32602);
  });

  test("is refused unless its key, issuer, audience and lifetime are all right", async () => {
    const gateway = await startWithIssuer([tool("write")]);
    const tokens = [
      undefined,
      "not-a-token",
      new UnsecuredJWT(gateway.claimsWith()).encode(),
      await gateway.sign({}, (await generateKeyPair("ES256")).privateKey),
      await gateway.sign({ iss: "https://other.example.com" }),
      await gateway.sign({ aud: "https://other.example.com" }),
      await gateway.sign({ exp: Date.now() / 1000 - 60 }),
      await gateway.sign({ exp: undefined }),
      await gateway.sign({ sub: undefined }),
    ];
    for (const token of tokens) {
      const { status, headers } = await gateway.call("write", {}, { token });
      expect(status).toBe(401);
      expect(headers["www-authenticate"]).toContain("/.well-known/oauth-protected-resource");
    }
    expect(gateway.server.calls).toEqual([]);
    const metadata = await fetch(new URL("/.well-known/oauth-protected-resource", gateway.url));
    expect(await metadata.json()).toEqual({ resource: AUDIENCE, authorization_servers: [ISSUER] });
  });

  test("is not called invalid when the issuer's keys cannot be fetched", async () => {
    const gateway = await startWithIssuer([tool("write")]);
    gateway.keyServer.stop();
    expect((await gateway.call("write", {}, { token: await gateway.sign() })).status).toBe(503);
  });

  test("names the task whose calls are counted, whatever the request claims", async () => {
    const gateway = await startWithIssuer([tool("write", { policy: { maxCallsPerTask: 1 } })]);
    const [first, second] = await Promise.all(
      ["t1", "t2"].map((task_id) => gateway.sign({ task_id })),
    );
    const claiming = { headers: { "toolcharter-task": "t3" }, _meta: { task_id: "t3" } };
    expect((await gateway.call("write", {}, { token: first })).code).toBeUndefined();
    expect((await gateway.call("write", {}, { token: first, ...claiming })).code).toBe(
      "task_limit_reached",
    );
    expect((await gateway.call("write", {}, { token: second })).code).toBeUndefined();
  });
});

test("the server gets its own credential and the verified caller, and nothing the caller sent", async () => {
  const upstream = { url: "http://replaced.example", token: { env: "SERVICE" } };
  const gateway = await startTestGateway([tool("write")], {
    config: { agents, upstream },
    variables: { SERVICE: "service-secret" },
  });
  await gateway.call(
    "write",
    {},
    {
      token: KEYS.TWO,
      headers: { "toolcharter-caller": "forged", "toolcharter-tenant": "forged", cookie: "forged" },
      _meta: { "dev.toolcharter/caller": "forged", baggage: "tenant=forged" },
      caller: "forged",
    },
  );
  const [{ headers, body }] = gateway.server.calls;
  expect(headers).toMatchObject({
    authorization: "Bearer service-secret",
    "toolcharter-caller": "two",
  });
  expect(JSON.stringify(headers) + body).not.toMatch(new RegExp(`forged|${KEYS.TWO}`));
});

test("each caller is listed only the tools it may use, and cannot call the others", async () => {
  const contracts = [tool("open"), tool("guarded", { policy: { scopes: ["write"] } })];
  const gateway = await startTestGateway(contracts, { config: { agents } });
  const namesFor = async (token) => {
    const { tools } = await (await connect(gateway.url, "2026", { token })).listTools();
    return tools.map(({ name }) => name);
  };
  expect(await namesFor(KEYS.ONE)).toEqual(["open", "guarded"]);
  expect(await namesFor(KEYS.TWO)).toEqual(["open"]);

  for (const name of ["guarded", "unapproved", "constructor"]) {
    const { error } = await gateway.call(name, {}, { token: KEYS.TWO });
    expect(error).toEqual({ code: -32602, message: `Unknown tool: "${name}".` });
  }
  expect(gateway.server.calls).toEqual([]);
  expect(gateway.records().map(({ outcome }) => outcome)).toEqual([
    "missing_scope",
    "unknown_tool",
    "unknown_tool",
  ]);
});

test("a foreign Origin or Host is refused, and a listed one is let in", async () => {
  const config = {
    allowedOrigins: ["https://app.example.com"],
    allowedHosts: ["tools.example.com"],
  };
  const gateway = await startTestGateway([tool("write")], { config });
  const callWith = (headers) => gateway.call("write", {}, { headers });
  for (const headers of [
    { origin: "https://other.example.com" },
    { origin: "null" },
    { host: "other.example.com" },
    { host: "127.0.0.1.example.com" },
  ]) {
    expect((await callWith(headers)).status).toBe(403);
  }
  expect(gateway.server.calls).toEqual([]);

  const allowed = await callWith({
    origin: "https://app.example.com",
    host: "tools.example.com:443",
  });
  expect(allowed.status).toBe(200);
  expect(allowed.headers["access-control-allow-origin"]).toBe("https://app.example.com");
});

test("metrics need their own scope, and health needs no credential", async () => {
  const { url } = await startTestGateway([], { config: { agents } });
  const statusOf = async (path, token) => {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    return (await fetch(new URL(path, url), { headers })).status;
  };
  expect(await statusOf("/metrics")).toBe(401);
  expect(await statusOf("/metrics", KEYS.ONE)).toBe(403);
  expect(await statusOf("/metrics", KEYS.TWO)).toBe(200);
  expect(await statusOf("/health")).toBe(200);
});
