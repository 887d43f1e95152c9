import { createRemoteJWKSet, decodeJwt, errors, type JWTPayload, jwtVerify } from "jose";
import type { IssuerSettings } from "../config/file.ts";
import { ErrorCode, RpcError } from "../protocol/errors.ts";
import { type Caller, createCaller } from "./caller.ts";

const CLOCK_TOLERANCE_SECONDS = 5;

export interface VerifiedToken {
  caller: Caller;
  /** Milliseconds since 1970. */
  expiresAt: number;
}

/** Resolves to undefined for a token that is not acceptable. */
export function createTokenVerifier(
  issuers: IssuerSettings[],
): (token: string) => Promise<VerifiedToken | undefined> {
  const trusted = issuers.map((settings) => ({
    settings,
    keys: createRemoteJWKSet(new URL(settings.jwksUrl)),
  }));

  return async (token) => {
    try {
      const claimedIssuer = decodeJwt(token).iss;
      const match = trusted.find(({ settings }) => settings.issuer === claimedIssuer);
      if (!match) return undefined;
      const { payload } = await jwtVerify(token, match.keys, {
        issuer: match.settings.issuer,
        audience: match.settings.audience,
        requiredClaims: ["exp", "sub"],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      const caller = callerOf(payload, match.settings);
      return caller && { caller, expiresAt: (payload.exp ?? 0) * 1000 };
    } catch (error) {
      if (isTheTokensFault(error)) return undefined;
      throw new RpcError(503, ErrorCode.Unavailable, "The issuer's keys could not be fetched.");
    }
  };
}

function isTheTokensFault(error: unknown): boolean {
  const keyFetchCodes = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code];
  return error instanceof errors.JOSEError && !keyFetchCodes.includes(error.code);
}

function callerOf(claims: JWTPayload, settings: IssuerSettings): Caller | undefined {
  const id = identifierOf(claims.sub);
  if (id === undefined) return undefined;
  // RFC 9068 has `scope`, with spaces between; Entra ID and Okta have `scp`, Okta's as a list.
  const granted = claims.scope ?? claims.scp;
  const scopes = typeof granted === "string" ? granted.split(" ") : granted;
  return createCaller({
    id,
    issuer: settings.issuer,
    tenant: identifierOf(claims[settings.tenantClaim]),
    task: identifierOf(claims[settings.taskClaim]),
    scopes: new Set(Array.isArray(scopes) ? scopes : []),
  });
}

/** The text of a value that can name a caller, a tenant or a task. */
export function identifierOf(value: unknown): string | undefined {
  if (Number.isSafeInteger(value)) return String(value);
  return typeof value === "string" && value !== "" ? value : undefined;
}
