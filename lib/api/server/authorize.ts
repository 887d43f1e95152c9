import type { FastifyRequest, onRequestHookHandler } from "fastify";
import { tokenCacheOf } from "../../registry/access/credentials.ts";
import { missingPermission } from "../../registry/access/roles.ts";
import { actorOfCookie } from "../../registry/access/sessions.ts";
import type { Actor, Registry } from "../../registry/context.ts";
import { forbidden, Refusal } from "../../registry/errors.ts";
import type { Operation } from "../operations/define.ts";
import type { Scope } from "../operations/roles.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** Null until the caller is known, and for a public operation. */
    actor: Actor | null;
  }
}

const BEARER = /^bearer +/i;

function unauthenticated(hasToken: boolean): Refusal {
  return hasToken
    ? new Refusal(401, "invalid-token", "The token is unknown, revoked or expired.")
    : new Refusal(401, "unauthenticated", 'Sign in, or send a token as "Authorization: Bearer".');
}

/** Browsers name the page behind every write. A request that names none is not from a page. */
function isFromAnotherSite({ headers }: FastifyRequest, publicUrl: string): boolean {
  const { origin, host, "sec-fetch-site": site } = headers;
  if (origin === publicUrl) return false;
  if (site !== undefined && site !== "same-origin" && site !== "none") return true;
  return origin !== undefined && !(URL.canParse(origin) && new URL(origin).host === host);
}

/** Runs before the body is read. With a token that has been seen before, it makes no query. */
export function createAuthorizer(
  registry: Registry,
  { method, permission }: Operation,
): onRequestHookHandler {
  const tokens = tokenCacheOf(registry);

  const admit = (request: FastifyRequest, actor: Actor): Refusal | undefined => {
    request.actor = actor;
    return actor.permissions.has(permission)
      ? undefined
      : missingPermission(actor, permission as Scope);
  };

  const lookUp = async (secret?: string, cookie?: string): Promise<Actor | undefined> => {
    if (secret !== undefined) return tokens.lookUp(secret);
    return cookie ? actorOfCookie(registry, cookie) : undefined;
  };

  return (request, _reply, done) => {
    const { authorization, cookie } = request.headers;
    // Another scheme is meant for a proxy in front of the registry.
    const scheme = authorization === undefined ? undefined : BEARER.exec(authorization)?.[0];
    const secret = scheme && authorization?.slice(scheme.length);

    if (
      method !== "GET" &&
      secret === undefined &&
      isFromAnotherSite(request, registry.config.publicUrl)
    ) {
      const detail = `This request came from a page of another site. Open the registry at ${registry.config.publicUrl}.`;
      return done(forbidden("cross-origin", detail));
    }
    if (permission === "public") return done();

    const known = secret === undefined ? undefined : tokens.cached(secret);
    if (known) return done(admit(request, known));
    lookUp(secret, cookie).then(
      (actor) => done(actor ? admit(request, actor) : unauthenticated(secret !== undefined)),
      done,
    );
  };
}
