import { expect, test } from "vitest";
import { digestOf } from "../../engine/json/digest.ts";
import { startTestGateway, TRANSFER } from "../testing/gateway.ts";

test("each call is one log line with no argument values, and is counted in the metrics", async () => {
  const gateway = await startTestGateway([TRANSFER]);
  const traceId = "4bf92f3577b34da6a3ce929d0e0e4736";
  const traceparent = `00-${traceId}-00f067aa0ba902b7-01`;
  await gateway.call(
    "transfer",
    { amount: 5, approval_code: "canary" },
    { _meta: { traceparent } },
  );
  await gateway.call("transfer", { amount: "canary", canary: 1 });
  await gateway.call("canary");

  const common = { caller: "local", tool: "transfer", digest: digestOf(TRANSFER), release: 1 };
  expect(gateway.records()).toMatchObject([
    { ...common, outcome: "ok", attempts: 1, traceId },
    { ...common, outcome: "invalid_arguments", traceId: expect.stringMatching(/^[\da-f]{32}$/) },
    { outcome: "unknown_tool" },
  ]);
  expect(gateway.server.calls[0].headers.traceparent).toBe(traceparent);

  const metrics = await (await fetch(new URL("/metrics", gateway.url))).text();
  expect(metrics).toContain('toolcharter_gateway_calls_total{tool="transfer",outcome="ok"} 1');
  expect(metrics).toContain("toolcharter_gateway_release 1");
  expect(JSON.stringify(gateway.logs) + metrics).not.toContain("canary");
});
