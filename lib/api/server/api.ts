import type { RequestListener } from "node:http";
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from "fastify";
import type { Actor, Registry } from "../../registry/context.ts";
import { notFound, Refusal } from "../../registry/errors.ts";
import { PATH_PARAMETER } from "../operations/placement.ts";
import { createAuthorizer } from "./authorize.ts";
import { bodyLimitOf, bodyOf, parseBody } from "./body.ts";
import type { Handler } from "./handler.ts";
import { HANDLERS } from "./handlers/all.ts";
import { createInputReader } from "./input.ts";
import { createObserver } from "./metrics.ts";
import { createErrorHandler } from "./problems.ts";
import { withShortcuts } from "./shortcuts.ts";

function addRoute(app: FastifyInstance, registry: Registry, { operation, respond }: Handler): void {
  const readInput = createInputReader(operation);
  // Manifests set their own, and are small enough that each header shows in their throughput.
  const isPrivate = operation.permission !== "manifests:read";
  const authorize = createAuthorizer(registry, operation);
  app.route({
    method: operation.method,
    url: operation.path.replace(PATH_PARAMETER, ":$1"),
    bodyLimit: bodyLimitOf(operation),
    onRequest: authorize,
    // A body can take minutes to arrive, and its sender may have been removed meanwhile.
    preHandler: operation.method === "GET" ? undefined : authorize,
    onResponse: createObserver(registry, operation),
    handler(request, reply) {
      if (isPrivate)
        reply.headers({ "cache-control": "no-store", "x-content-type-options": "nosniff" });
      const exchange = { request, reply, faults: bodyOf(request).faults };
      return respond(registry, request.actor as Actor, readInput(request), exchange);
    },
  });
}

function refuseUnknownRoutes(app: FastifyInstance): void {
  // In a hook, so that a stranger's body is never read.
  const onRequest = async ({ url }: FastifyRequest, reply: FastifyReply): Promise<never> => {
    const allowed = app.supportedMethods.filter((method) => app.findRoute({ method, url }));
    if (allowed.length > 0) {
      reply.header("allow", allowed.join(", "));
      throw new Refusal(405, "method-not-allowed", `This address takes ${allowed.join(", ")}.`);
    }
    throw notFound("The API has no such address. /api/v1/openapi.json lists them all.");
  };
  app.register(async (scope) => scope.addHook("onRequest", onRequest).setNotFoundHandler(() => {}));
}

/** Answers everything under /api. */
export async function createApi(registry: Registry): Promise<RequestListener> {
  const sendProblem = createErrorHandler(registry.log);
  const { proxyCount } = registry.config;
  const app = Fastify({
    trustProxy: proxyCount > 0 && ((_address, hop) => hop < proxyCount),
    routerOptions: { maxParamLength: 4000 },
    frameworkErrors: sendProblem,
  });
  app.decorateRequest("actor", null);
  app.decorateReply("refusalCode");
  app.setErrorHandler(sendProblem);
  app.removeAllContentTypeParsers();
  refuseUnknownRoutes(app);

  app.register(async (scope) => {
    // Naming JSON as well as "*" lets Fastify cache its choice of parser.
    scope.addContentTypeParser(
      ["application/json", "*"],
      { parseAs: "buffer" },
      (_request, bytes, done) => {
        let body: unknown;
        try {
          body = parseBody(bytes as Buffer);
        } catch (error) {
          return done(error as Error);
        }
        done(null, body);
      },
    );
    for (const handler of HANDLERS)
      if (!handler.operation.upload) addRoute(scope, registry, handler);
  });
  app.register(async (scope) => {
    // The handler reads the file from the request as it arrives.
    scope.addContentTypeParser("*", (_request, _stream, done) => done(null));
    for (const handler of HANDLERS)
      if (handler.operation.upload) addRoute(scope, registry, handler);
  });

  await app.ready();
  return withShortcuts(registry, app.routing);
}
