import { execFileSync } from "node:child_process";
import { request as forward } from "node:http";
import { describe, expect, test } from "vitest";
import { listen } from "../testing/listen.ts";
import { callAt, connect, ERAS } from "./testing/clients.ts";
import { isInstalled, PATIENTLY, runProgram, startTestGateway, tool } from "./testing/gateway.ts";
import { freePort, startScriptedServer, textResult } from "./testing/servers.ts";

const CONTRACTS = [
  tool("free"),
  tool("probe", { policy: { maxCallsPerMinute: 100_000 } }),
  tool("limited", { policy: { maxCallsPerTask: 5 } }),
  tool("confirmed", { policy: { confirmWhen: true } }),
  tool("endless"),
];
const YES = { action: "accept", content: { confirm: true } };

/** Two gateways on one Redis, and a balancer that sends each request to the other one. */
async function startCluster() {
  const port = String(await freePort());
  const startRedis = () =>
    runProgram("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", ""]);
  const redis = startRedis();
  const upstream = await startScriptedServer(({ params }) =>
    params.name === "endless" ? undefined : textResult("done"),
  );
  const options = {
    upstream,
    config: { redis: { env: "REDIS" } },
    variables: { REDIS: `redis://127.0.0.1:${port}` },
  };
  const replicas = await Promise.all([0, 1].map(() => startTestGateway(CONTRACTS, options)));
  const untilCounting = async () => {
    for (const { call } of replicas) {
      await expect.poll(async () => (await call("probe")).code, PATIENTLY).toBeUndefined();
    }
    upstream.calls.length = 0;
  };
  await untilCounting();

  let turn = 0;
  const { url } = await listen((request, response) => {
    const { method, headers } = request;
    const onward = forward(replicas[turn++ % 2].url, { method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(onward).on("error", () => response.destroy());
  });
  return { url, port, upstream, replicas, redis, startRedis, untilCounting };
}

describe.runIf(isInstalled("redis-server"))("two gateways behind round-robin", () => {
  test.each(ERAS)(
    "serve one %s agent, its confirmation included, and hold one limit",
    async (era) => {
      const { url, upstream, replicas } = await startCluster();
      const client = await connect(url, era, { elicit: () => YES });
      const results = await Promise.all(
        Array.from({ length: 12 }, () => client.callTool({ name: "limited" })),
      );
      expect(results.filter(({ isError }) => !isError)).toHaveLength(5);
      for (const { records } of replicas) {
        expect(records().filter((record) => record.tool === "limited")).not.toEqual([]);
      }
      expect((await client.callTool({ name: "confirmed" })).content[0].text).toBe("done");
      expect(upstream.calls).toHaveLength(6);
    },
  );

  test("accept a confirmation once between them", async () => {
    const { url } = await startCluster();
    const capabilities = { elicitation: {} };
    const { requestState } = (await callAt(url, "confirmed", {}, { capabilities })).result;
    const redeem = () =>
      callAt(url, "confirmed", {}, { requestState, inputResponses: { confirmation: YES } });
    expect((await redeem()).code).toBeUndefined();
    expect((await redeem()).code).toBe("confirmation_invalid");
  });

  test("take a 2025 client's cancellation to the replica that holds the call, and ignore other messages", async () => {
    const { url, port, upstream } = await startCluster();
    execFileSync("redis-cli", ["-p", port, "publish", "toolcharter:client-messages", "ping"]);
    const client = await connect(url, "2025");
    const stop = new AbortController();
    const call = client.callTool({ name: "endless" }, { signal: stop.signal });
    await expect.poll(() => upstream.calls.length, PATIENTLY).toBe(1);
    stop.abort();
    await expect(call).rejects.toThrow();
    await expect.poll(() => upstream.calls[0].response.destroyed, PATIENTLY).toBe(true);
  });

  test("refuse counted calls while Redis is away, serve the others, and recover", async () => {
    const { url, redis, startRedis, untilCounting } = await startCluster();
    await redis.stop();
    expect((await callAt(url, "limited")).code).toBe("limits_unavailable");
    expect((await callAt(url, "free")).code).toBeUndefined();
    startRedis();
    await untilCounting();
  });
});
