import type { onResponseHookHandler } from "fastify";
import { collectDefaultMetrics, Histogram, Registry as Metrics } from "prom-client";
import { defineService, type Registry } from "../../registry/context.ts";
import type { Operation } from "../operations/define.ts";

export const metricsOf = defineService(() => {
  const metrics = new Metrics();
  collectDefaultMetrics({ register: metrics });
  const durations = new Histogram({
    name: "toolcharter_request_duration_seconds",
    help: "API requests, by operation and status.",
    labelNames: ["operation", "status"],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: [metrics],
  });
  return { metrics, durations };
});

/** Counts each request, and logs it by its route: an address may hold what a user searched for. */
export function createObserver(
  registry: Registry,
  { method, path }: Operation,
): onResponseHookHandler {
  const { durations } = metricsOf(registry);
  const route = `${method} ${path}`;
  return (request, reply, done) => {
    const { statusCode: status, elapsedTime, refusalCode: code } = reply;
    // A long poll is slow on purpose, and would hide the times of its route's other requests.
    const isHeld = Number((request.query as { wait?: string }).wait) > 0;
    const operation = isHeld ? `${route}?wait` : route;
    durations.observe({ operation, status }, elapsedTime / 1000);
    const isRoutine = status < 400 && (method === "GET" || path.startsWith("/api/v1/manifests/"));
    const level = isRoutine ? "debug" : "info";
    if (registry.log.isLevelEnabled(level)) {
      const { actor, ip } = request;
      const caller = { member: actor?.id, token: actor?.token?.id, ip };
      const durationMs = Math.round(elapsedTime);
      registry.log[level]({ operation, status, code, durationMs, ...caller }, "Request");
    }
    done();
  };
}
