import type { FastifyReply } from "fastify";
import { faultsWithin, type JsonFault } from "../../../engine/json/faults.ts";
import type { ValidationResult } from "../../../engine/validate/types.ts";
import type { Actor, Registry } from "../../../registry/context.ts";
import { invalid } from "../../../registry/errors.ts";
import { awaitManifest, findManifest } from "../../../registry/manifests/cache.ts";
import type {
  ManifestRequest,
  ServedManifest,
} from "../../../registry/manifests/served-manifest.ts";
import { withPatience } from "../../../registry/patience.ts";
import type { ParsedInputOf } from "../../operations/define.ts";
import { getManifest, validatePayload } from "../../operations/manifests.ts";
import { createAuthorizer } from "../authorize.ts";
import { type Exchange, handleRaw } from "../handler.ts";

const JSON_TYPE = "application/json; charset=utf-8";
const VALID = JSON.stringify({ valid: true, violations: [] });

/** Spares the event loop a turn when the value is at hand. */
function whenReady<Value, Result>(
  value: Value | Promise<Value>,
  use: (value: Value) => Result,
): Result | Promise<Result> {
  return value instanceof Promise ? value.then(use) : use(value);
}

/** The header is a list, and a proxy that compresses marks each tag as weak. */
function isAmong(header: string | undefined, { etag }: ServedManifest): boolean {
  return header !== undefined && (header.includes(etag) || header === "*");
}

function send(
  reply: FastifyReply,
  manifest: ServedManifest,
  known: string | undefined,
): Buffer | "" {
  reply.header("etag", manifest.etag).header("cache-control", "private, no-cache");
  if (isAmong(known, manifest)) {
    reply.code(304);
    return "";
  }
  reply.header("content-type", JSON_TYPE);
  return manifest.body;
}

async function longPoll(
  registry: Registry,
  actor: Actor,
  wanted: ManifestRequest,
  seconds: number,
  { request, reply }: Exchange,
): Promise<ServedManifest> {
  const hungUp = new Promise((resolve) => reply.raw.once("close", resolve));
  const manifest = await withPatience(registry, seconds, (runsOut) =>
    awaitManifest(registry, actor, wanted, {
      isKnown: (served) => isAmong(request.headers["if-none-match"], served),
      stop: Promise.race([runsOut, hungUp]),
    }),
  );
  // The token may have been revoked while the request was held.
  const authorize = createAuthorizer(registry, getManifest);
  await new Promise<void>((resolve, reject) =>
    authorize.call(request.server, request, reply, (error) => (error ? reject(error) : resolve())),
  );
  return manifest;
}

function validate(
  manifest: ServedManifest,
  input: ParsedInputOf<typeof validatePayload>,
  faults: JsonFault[],
): ValidationResult {
  const { checkArguments, checkResult } = manifest.checksOf(input.tool);
  const isCall = input.result === undefined;
  if (isCall === (input.arguments === undefined)) {
    const message = 'Send either "arguments" or "result".';
    throw invalid(message, [{ pointer: "", message }]);
  }
  if (isCall) return checkArguments(input.arguments, faultsWithin(faults, "/arguments"));
  // A tool with no output schema promises nothing about its results.
  return (
    checkResult?.(input.result, faultsWithin(faults, "/result")) ?? { valid: true, violations: [] }
  );
}

export const manifestHandlers = [
  handleRaw(
    getManifest,
    (registry, actor, { name, env, release, target, strict, wait }, exchange) => {
      const known = exchange.request.headers["if-none-match"];
      const wanted = { name, environment: env, release, target, strict };
      const found =
        wait > 0 && known !== undefined
          ? longPoll(registry, actor, wanted, wait, exchange)
          : findManifest(registry, actor, wanted);
      return whenReady(found, (manifest) => send(exchange.reply, manifest, known));
    },
  ),

  handleRaw(validatePayload, (registry, actor, input, { reply, faults }) => {
    const { name, env: environment, release } = input;
    const found = findManifest(registry, actor, {
      name,
      environment,
      release,
      target: "mcp",
      strict: false,
    });
    return whenReady(found, (manifest) => {
      const result = validate(manifest, input, faults);
      reply.header("content-type", JSON_TYPE);
      return result.valid ? VALID : JSON.stringify(result);
    });
  }),
];
