import type { Logger } from "pino";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Caller } from "../identity/caller.ts";
import type { Catalogue } from "../manifest/catalogue.ts";
import type { ServedTool } from "../manifest/served-tool.ts";
import { RpcError } from "../protocol/errors.ts";
import { Refusal } from "../refusal.ts";

interface CallRecord {
  caller: Caller;
  /** Absent when the call named no approved tool: such a name is the caller's own text. */
  tool?: ServedTool;
  outcome: string;
  traceId: string;
  /** By `performance.now()`. */
  startedAt: number;
  /** Requests sent to the server. */
  attempts: number;
  /** Why the server gave no answer, for the operator. */
  cause?: string;
}

const DURATION_BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30];

/** How a call that was ended by this error is recorded. */
export function failureOf(error: unknown): Pick<CallRecord, "outcome" | "cause"> {
  if (error instanceof Refusal) return { outcome: error.error.code, cause: error.cause };
  if (error instanceof RpcError) return { outcome: error.details.outcome ?? "malformed_call" };
  return { outcome: "internal_error" };
}

/** A log line and metrics for each call. It is never given an argument, so it cannot write one. */
export class Recorder {
  readonly metrics = new Registry();
  private readonly calls = new Counter({
    name: "toolcharter_gateway_calls_total",
    help: "Tool calls, by how they ended.",
    labelNames: ["tool", "outcome"],
    registers: [this.metrics],
  });
  private readonly durations = new Histogram({
    name: "toolcharter_gateway_call_duration_seconds",
    help: "The time from reading a call to answering it.",
    labelNames: ["tool"],
    buckets: DURATION_BUCKETS,
    registers: [this.metrics],
  });
  private readonly rejections = new Counter({
    name: "toolcharter_gateway_rejected_requests_total",
    help: "Requests turned away before any tool was named, by HTTP status.",
    labelNames: ["status"],
    registers: [this.metrics],
  });

  constructor(
    private readonly log: Logger,
    private readonly catalogue: Catalogue,
  ) {
    collectDefaultMetrics({ register: this.metrics });
    new Gauge({
      name: "toolcharter_gateway_release",
      help: "The release being served, or -1 while there is no manifest.",
      registers: [this.metrics],
      collect() {
        this.set(catalogue.current?.release ?? -1);
      },
    });
  }

  recordCall({ caller, tool, outcome, traceId, startedAt, attempts, cause }: CallRecord): void {
    const durationMs = performance.now() - startedAt;
    const name = tool?.name ?? "";
    this.calls.inc({ tool: name, outcome });
    this.durations.observe({ tool: name }, durationMs / 1000);
    const line = {
      caller: caller.id,
      tenant: caller.tenant,
      task: caller.task,
      tool: tool?.name,
      digest: tool?.digest,
      release: this.catalogue.current?.release,
      outcome,
      cause,
      attempts,
      durationMs: Math.round(durationMs * 10) / 10,
      traceId,
    };
    this.log.info(line, "call");
  }

  recordRejection(status: number): void {
    this.rejections.inc({ status });
  }
}
