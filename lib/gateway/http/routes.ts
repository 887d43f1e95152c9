import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { checkMessage } from "../forward-auth.ts";
import { releaseSessions, serveMessage } from "../mcp-endpoint.ts";
import { ErrorCode, RpcError } from "../protocol/errors.ts";
import { readSessionId } from "../protocol/legacy-session.ts";
import { parseMessage } from "../protocol/message.ts";
import type { Services } from "../services.ts";
import { createIdentityStep, RESOURCE_METADATA_PATH, resourceMetadata } from "../steps/identity.ts";
import { readBody } from "./body.ts";
import { allowCrossOrigin, createOriginCheck } from "./origin.ts";
import { Reply, sendText } from "./reply.ts";

const METRICS_SCOPE = "toolcharter:metrics";
const JSON_TYPE = "application/json";

export function createRoutes(services: Services): RequestListener {
  const { settings, catalogue, recorder, log } = services;
  const checkOrigin = createOriginCheck(settings);
  const identify = createIdentityStep(settings);
  const metadata = resourceMetadata(settings);

  async function serveMcp(request: IncomingMessage, reply: Reply, query?: string): Promise<void> {
    const { headers, method } = request;
    const isCheck = query !== undefined;
    const visit = { caller: await identify(headers.authorization), headers, reply };
    // The id itself is stored nowhere and cannot be ended, so the answer is still 405.
    if (method === "DELETE" && readSessionId(headers["mcp-session-id"])) {
      releaseSessions(visit, services);
    }
    // At /check this also denies the bodiless GET of a hook that was not told to send the body.
    if (method !== "POST") {
      throw new RpcError(405, ErrorCode.InvalidRequest, "Use POST.", {
        headers: { allow: "POST" },
      });
    }
    const message = parseMessage(await readBody(request, settings.limits.requestBytes));
    if (message.kind === "request") reply.id = message.id;
    if (!isCheck) return serveMessage(message, visit, services);
    const asResult = new URLSearchParams(query).get("channel") === "is-error";
    checkMessage(message, visit, services, { asResult });
  }

  async function serveMetrics(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // A scraper uses a bare address, so its credential stands in for the check of Host.
    if (settings.localCaller) checkOrigin(request.headers);
    const { scopes } = await identify(request.headers.authorization);
    if (scopes !== "all" && !scopes.has(METRICS_SCOPE)) {
      throw new RpcError(403, ErrorCode.Forbidden, `Metrics need the scope ${METRICS_SCOPE}.`);
    }
    sendText(response, 200, await recorder.metrics.metrics(), recorder.metrics.contentType);
  }

  async function route(
    request: IncomingMessage,
    response: ServerResponse,
    reply: Reply,
  ): Promise<void> {
    const [path = "", query = ""] = (request.url ?? "").split("?", 2);
    if (path === "/health") {
      const status = catalogue.current ? "ok" : "no-manifest";
      return sendText(response, catalogue.current ? 200 : 503, `{"status":"${status}"}`, JSON_TYPE);
    }
    if (path === "/metrics") return serveMetrics(request, response);

    checkOrigin(request.headers);
    if (allowCrossOrigin(request, response)) return;
    if ((path === "/mcp" || path === "/mcp/") && !settings.forwardAuth) {
      return serveMcp(request, reply);
    }
    if (path === "/check") return serveMcp(request, reply, query);
    if (metadata && path.startsWith(RESOURCE_METADATA_PATH)) {
      return sendText(response, 200, JSON.stringify(metadata), JSON_TYPE);
    }
    const endpoint = settings.forwardAuth ? "/check" : "/mcp";
    throw new RpcError(404, ErrorCode.InvalidRequest, `Nothing is here. Use ${endpoint}.`);
  }

  return (request, response) => {
    const reply = new Reply(response);
    route(request, response, reply).catch((error: unknown) => {
      if (!(error instanceof RpcError)) log.error({ err: error }, "A request failed unexpectedly");
      const refusal =
        error instanceof RpcError
          ? error
          : new RpcError(500, ErrorCode.Internal, "The gateway failed.");
      if (reply.id === null) recorder.recordRejection(refusal.status);
      reply.error(refusal);
    });
  };
}
