import { toJsonRpcError, toMcpResult } from "../engine/explain/channels.ts";
import type { Call, Ending } from "./call.ts";
import { Client } from "./client.ts";
import { gatherInput } from "./legacy-input.ts";
import type { ServedTool } from "./manifest/served-tool.ts";
import { RpcError } from "./protocol/errors.ts";
import type { ClientRequest } from "./protocol/message.ts";
import { resultFor } from "./protocol/results.ts";
import type { Era } from "./protocol/revisions.ts";
import { Refusal } from "./refusal.ts";
import type { Services, Visit } from "./services.ts";
import { checkArguments } from "./steps/arguments.ts";
import { execute } from "./steps/execution.ts";
import { checkMethodHeader, checkNameHeader, checkParameterHeaders } from "./steps/headers.ts";
import { findTool } from "./steps/listing.ts";
import { failureOf } from "./steps/record.ts";
import { checkAnswer } from "./steps/results.ts";
import { traceOf } from "./trace.ts";

/** Takes a known caller's `tools/call` through the other seven steps, and answers it. */
export async function callTool(
  request: ClientRequest,
  era: Era,
  { caller, headers, reply }: Visit,
  services: Services,
): Promise<void> {
  const startedAt = performance.now();
  const trace = traceOf(request.meta.traceparent ?? headers.traceparent);
  const client = new Client(era, request, caller, headers, reply, services.mailbox);
  let tool: ServedTool | undefined;
  let call: Call | undefined;
  let ended: { outcome: string; cause?: string } = { outcome: "cancelled" };

  try {
    checkMethodHeader(request, headers, era);
    checkNameHeader(request, headers, era);
    tool = findTool(services.catalogue, caller, request.params.name);
    checkParameterHeaders(request, tool, headers, era);
    const values = checkArguments(request, tool);
    call = {
      request,
      caller,
      client,
      tool,
      arguments: values,
      trace,
      attempts: 0,
      isInDoubt: false,
    };
    const { outcome, result } = await carryOut(call, services);
    ended = { outcome };
    reply.result(resultFor(era, result));
  } catch (error) {
    if (client.cancellation.isCancelled) return reply.endUnanswered();
    ended = failureOf(error);
    if (!(error instanceof Refusal)) throw error;
    const isInvalid = error.error.class === "validation";
    if (isInvalid && services.settings.invalidArguments === "protocol-error") {
      const { code, message, data } = toJsonRpcError(error.error);
      reply.error(new RpcError(200, code, message, { data }));
    } else {
      reply.result(resultFor(era, toMcpResult(error.error)));
    }
  } finally {
    client.release();
    const attempts = call?.attempts ?? 0;
    services.recorder.recordCall({
      caller,
      tool,
      traceId: trace.id,
      startedAt,
      attempts,
      outcome: ended.outcome,
      cause: ended.cause,
    });
  }
}

async function carryOut(call: Call, { policy, upstreams, settings }: Services): Promise<Ending> {
  const admission = await policy.admit(call);
  if (admission.question) return admission.question;

  let { input } = admission;
  for (let round = 1; ; round++) {
    const { answer, era } = await execute(call, input, upstreams, settings.limits.timeoutMs);
    const ending = checkAnswer(call, answer, era);
    if (ending.outcome !== "input_required") return ending;
    if (call.client.era === "modern") {
      await policy.expectAnswer(call, ending.result);
      return ending;
    }
    input = await gatherInput(call, ending.result, round);
  }
}
