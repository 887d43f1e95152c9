import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Settings } from "../config/settings.ts";
import { type Caller, createCaller } from "../identity/caller.ts";
import { createTokenVerifier } from "../identity/tokens.ts";
import { ErrorCode, RpcError } from "../protocol/errors.ts";

export type Identify = (authorization: string | undefined) => Caller | Promise<Caller>;

export const RESOURCE_METADATA_PATH = "/.well-known/oauth-protected-resource";

const BEARER = /^Bearer +(\S+)$/i;
/** A signature is checked once a minute, so a key that its issuer withdraws soon stops working. */
const REMEMBER_TOKEN_MS = 60_000;

export function createIdentityStep(settings: Settings): Identify {
  if (settings.localCaller) {
    // There is no credential to hold scopes, and whoever can reach loopback chose to run without one.
    const local = createCaller({ id: "local", tenant: settings.localCaller.tenant, scopes: "all" });
    return () => local;
  }

  // Credentials are looked up by digest, so the time taken says nothing about a key.
  const agents = new Map(
    settings.agents.map(({ key, name, tenant, scopes }) => [
      hash("sha256", key),
      createCaller({ id: name, tenant, scopes: new Set(scopes) }),
    ]),
  );
  const verified = new LRUCache<string, Caller>({ max: 10_000 });
  const verify = createTokenVerifier(settings.issuers);

  const identifyToken = async (token: string, digest: string): Promise<Caller> => {
    const result = await verify(token);
    if (!result) throw challenge(settings, "The credential is not valid here.", "invalid_token");
    const ttl = Math.floor(Math.min(result.expiresAt - Date.now(), REMEMBER_TOKEN_MS));
    if (ttl > 0) verified.set(digest, result.caller, { ttl });
    return result.caller;
  };

  return (authorization) => {
    const token = BEARER.exec(authorization ?? "")?.[1];
    if (!token) throw challenge(settings, "Send a credential in Authorization: Bearer.");
    const digest = hash("sha256", token);
    return agents.get(digest) ?? verified.get(digest) ?? identifyToken(token, digest);
  };
}

/** RFC 9728's document, by which an MCP client finds where to get a token. It needs a URL audience. */
export function resourceMetadata({
  issuers,
}: Settings): { resource: string; authorization_servers: string[] } | undefined {
  const resource = issuers.find(
    ({ audience }) => /^https?:/.test(audience) && URL.canParse(audience),
  )?.audience;
  if (resource === undefined) return undefined;
  const servers = issuers.filter(({ audience }) => audience === resource);
  return { resource, authorization_servers: servers.map(({ issuer }) => issuer) };
}

function challenge(settings: Settings, message: string, error?: string): RpcError {
  const metadata = resourceMetadata(settings);
  const parameters = [
    'realm="toolcharter"',
    error && `error="${error}"`,
    metadata && `resource_metadata="${new URL(RESOURCE_METADATA_PATH, metadata.resource)}"`,
  ];
  return new RpcError(401, ErrorCode.Unauthenticated, message, {
    headers: { "www-authenticate": `Bearer ${parameters.filter(Boolean).join(", ")}` },
  });
}
