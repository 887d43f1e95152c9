import type { ParsedInputOf } from "../../api/operations/define.ts";
import type { Scope } from "../../api/operations/roles.ts";
import type { createToken as createTokenOperation, Token } from "../../api/operations/tokens.ts";
import type { Transaction } from "../../db/database.ts";
import { announce } from "../../db/events.ts";
import type { Token as TokenRow } from "../../db/generated/client.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { forbidden, invalidAt, notFound } from "../errors.ts";
import { CREDENTIALS_CHANGED } from "./credentials.ts";
import { MEMBER_REFERENCE, type MemberReference } from "./owners.ts";
import { missingPermission, scopesOfRole } from "./roles.ts";
import { hashSecret, randomSecret } from "./secrets.ts";

type TokenRequest = ParsedInputOf<typeof createTokenOperation>;

const DAY_MS = 86_400_000;
const WITH_CREATOR = { creator: { select: MEMBER_REFERENCE } };

function toToken(row: TokenRow & { creator: MemberReference }): Token {
  return {
    id: row.id,
    name: row.name,
    prefix: row.prefix,
    creator: row.creator,
    scopes: row.scopes as Scope[],
    manifests: row.manifests.length > 0 ? row.manifests : null,
    environments: row.environments.length > 0 ? row.environments : null,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  };
}

/** Otherwise a leaked CI token could mint a better one, or revoke the gateways'. */
function assertMayManageTokens(actor: Actor): void {
  if (scopesOfRole(actor.role).every((scope) => actor.permissions.has(scope))) return;
  throw forbidden("token-limited", "A token with limited scopes cannot create or revoke tokens.");
}

export async function issueToken(
  tx: Transaction,
  actor: Actor,
  { name, scopes, manifests = [], environments = [] }: TokenRequest,
  expiresAt: Date | null = null,
): Promise<Token & { token: string }> {
  const secret = `tc_${randomSecret()}`;
  const row = await tx.token.create({
    data: {
      hash: hashSecret(secret),
      prefix: secret.slice(0, 9),
      name,
      creatorId: actor.id,
      scopes: [...new Set(scopes)],
      manifests,
      environments,
      expiresAt,
    },
    include: WITH_CREATOR,
  });
  await recordAudit(tx, actor, {
    action: "token.created",
    subject: `token:${row.id}`,
    summary: `Created the token "${name}"`,
    details: { scopes: row.scopes, manifests, environments, expiresAt },
  });
  return { ...toToken(row), token: secret };
}

export function createToken(
  { db }: Registry,
  actor: Actor,
  request: TokenRequest,
): Promise<Token & { token: string }> {
  assertMayManageTokens(actor);
  const beyondRole = request.scopes.find((scope) => !actor.permissions.has(scope));
  if (beyondRole) throw missingPermission(actor, beyondRole);
  if (
    (request.manifests || request.environments) &&
    request.scopes.some((scope) => scope !== "manifests:read")
  ) {
    const message =
      'A token that is limited to manifests or environments can only have the scope "manifests:read".';
    throw invalidAt("/scopes", message);
  }

  return db.transaction(async (tx) => {
    const asked = request.expiresInDays
      ? Date.now() + request.expiresInDays * DAY_MS
      : Number.POSITIVE_INFINITY;
    // A token that expires cannot make one that outlasts it.
    const caller = actor.token && (await tx.token.findUnique({ where: { id: actor.token.id } }));
    const end = Math.min(asked, caller?.expiresAt?.getTime() ?? asked);
    return issueToken(tx, actor, request, Number.isFinite(end) ? new Date(end) : null);
  });
}

function visibleTo(actor: Actor): { creatorId?: string } {
  return actor.permissions.has("admin") ? {} : { creatorId: actor.id };
}

export async function listTokens({ db }: Registry, actor: Actor): Promise<{ tokens: Token[] }> {
  const rows = await db.client.token.findMany({
    where: visibleTo(actor),
    include: WITH_CREATOR,
    orderBy: { id: "desc" },
  });
  return { tokens: rows.map(toToken) };
}

export function revokeToken({ db }: Registry, actor: Actor, { id }: { id: string }): Promise<void> {
  assertMayManageTokens(actor);
  return db.transaction(async (tx) => {
    const token = await tx.token.findFirst({
      where: { id, ...visibleTo(actor) },
      include: WITH_CREATOR,
    });
    if (!token) throw notFound("You have no such token.");
    await tx.token.deleteMany({ where: { id } });
    await recordAudit(tx, actor, {
      action: "token.revoked",
      subject: `token:${id}`,
      summary: `Revoked the token "${token.name}" of ${token.creator.email}`,
    });
    announce(tx, CREDENTIALS_CHANGED, { memberId: token.creatorId });
  });
}
