import type { FastifyReply } from "fastify";
import { faultsWithin } from "../../../engine/json/faults.ts";
import type { ValidationResult } from "../../../engine/validate/types.ts";
import type { Actor, Registry } from "../../../registry/context.ts";
import { invalidAt } from "../../../registry/errors.ts";
import { awaitManifest, findManifest, peekManifest } from "../../../registry/manifests/cache.ts";
import type {
  ManifestRequest,
  ServedManifest,
} from "../../../registry/manifests/served-manifest.ts";
import { withPatience } from "../../../registry/patience.ts";
import { getManifest, validatePayload } from "../../operations/manifests.ts";
import { createAuthorizer } from "../authorize.ts";
import { type Body, bodyOf, parseBody } from "../body.ts";
import { type Exchange, handleRaw } from "../handler.ts";
import { type Answer, addShortcut, type Shortcut } from "../shortcuts.ts";

const JSON_TYPE = "application/json; charset=utf-8";
const REVALIDATE = "private, no-cache";

/** The header is a list, and a proxy that compresses marks each tag as weak. */
function isAmong(header: string | undefined, { etag }: ServedManifest): boolean {
  return header !== undefined && (header.includes(etag) || header === "*");
}

function answerWith(manifest: ServedManifest, known: string | undefined): Answer {
  const { etag, body } = manifest;
  if (isAmong(known, manifest))
    return { status: 304, headers: { etag, "cache-control": REVALIDATE } };
  const headers = {
    etag,
    "cache-control": REVALIDATE,
    "content-type": JSON_TYPE,
    "content-length": body.length,
  };
  return { status: 200, headers, body };
}

function send(reply: FastifyReply, { status, headers, body }: Answer): Answer["body"] {
  reply.code(status).headers(headers);
  return body ?? "";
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

function answerWithVerdict(result: ValidationResult): Answer {
  const body = JSON.stringify(result);
  const headers = { "content-type": JSON_TYPE, "content-length": Buffer.byteLength(body) };
  return { status: 200, headers, body };
}

const VALID = answerWithVerdict({ valid: true, violations: [] });

function validate(manifest: ServedManifest, tool: string, { value, faults }: Body): Answer {
  const { checkArguments, checkResult } = manifest.checksOf(tool);
  const isCall = value.result === undefined;
  if (isCall === (value.arguments === undefined)) {
    throw invalidAt("", 'Send either "arguments" or "result".');
  }
  const verdict = isCall
    ? checkArguments(value.arguments, faultsWithin(faults, "/arguments"))
    : checkResult?.(value.result, faultsWithin(faults, "/result"));
  // A tool with no output schema promises nothing about its results.
  return verdict === undefined || verdict.valid ? VALID : answerWithVerdict(verdict);
}

/** A body may name the environment and release too, and then the address does not say it all. */
function holdsOnlyThePayload({ value }: Body): boolean {
  return Object.keys(value).length === 1;
}

function readingShortcut(registry: Registry, wanted: ManifestRequest): Shortcut {
  return {
    method: "GET",
    answer(actor, { headers }) {
      const manifest = peekManifest(registry, actor, wanted);
      return manifest && answerWith(manifest, headers["if-none-match"]);
    },
  };
}

function validationShortcut(registry: Registry, wanted: ManifestRequest, tool: string): Shortcut {
  return {
    method: "POST",
    answer(actor, _request, bytes) {
      const manifest = peekManifest(registry, actor, wanted);
      const body = parseBody(bytes as Buffer);
      return manifest && holdsOnlyThePayload(body) ? validate(manifest, tool, body) : undefined;
    },
  };
}

export const manifestHandlers = [
  handleRaw(getManifest, async (registry, actor, { env, wait, ...address }, exchange) => {
    const { request, reply } = exchange;
    const wanted = { ...address, environment: env };
    const known = request.headers["if-none-match"];
    if (wait > 0) {
      const latest = await longPoll(registry, actor, wanted, wait, exchange);
      return send(reply, answerWith(latest, known));
    }

    const manifest = await findManifest(registry, actor, wanted);
    addShortcut(registry, request.url, readingShortcut(registry, wanted));
    return send(reply, answerWith(manifest, known));
  }),

  handleRaw(
    validatePayload,
    async (registry, actor, { name, env, release, tool }, { request, reply }) => {
      const wanted = { name, environment: env, release, target: "mcp", strict: false } as const;
      const answer = validate(await findManifest(registry, actor, wanted), tool, bodyOf(request));
      if (holdsOnlyThePayload(bodyOf(request))) {
        addShortcut(registry, request.url, validationShortcut(registry, wanted, tool));
      }
      return send(reply, answer);
    },
  ),
];
