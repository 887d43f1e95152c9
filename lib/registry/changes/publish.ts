import type { publishChange as operation } from "../../api/operations/changes.ts";
import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type { Transaction } from "../../db/database.ts";
import { mayBreak } from "../../engine/diff/types.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict } from "../errors.ts";
import { blockersOf } from "../policy/blockers.ts";
import { createRelease, manifestsChangedBy, serve, setPublished } from "../releases/write.ts";
import { enqueueWebhook } from "../webhooks/outbox.ts";
import { decideOnceChecked } from "./decide.ts";
import { publishesAlone, readItems } from "./describe.ts";
import { auditChange } from "./requests.ts";
import { assertStamp, type Standing } from "./standing.ts";

type Published = OutputOf<typeof operation>;

export function publishChange(
  registry: Registry,
  actor: Actor,
  { number, acceptBreaking, stamp }: ParsedInputOf<typeof operation>,
): Promise<Published> {
  return decideOnceChecked(registry, number, async (tx, standing) => {
    if (standing.release) {
      const { number: release, environment } = standing.release;
      const manifests = await manifestsChangedBy(tx, release);
      return { release, environment, manifests, wasAlreadyPublished: true };
    }
    assertStamp(standing, stamp);
    await assertUnblocked(tx, actor, standing, acceptBreaking !== undefined);
    return publish(tx, registry, actor, standing, acceptBreaking);
  });
}

async function assertUnblocked(
  tx: Transaction,
  actor: Actor,
  standing: Standing,
  hasBreakingReason: boolean,
): Promise<void> {
  const { request, state, checks, reviews } = standing;
  const blockers = blockersOf({
    state,
    checks: checks.state,
    reviews,
    publishesAlone: publishesAlone(standing, actor),
    hasBreakingReason,
  });
  if (blockers.length === 0) return;
  const items = await readItems(
    tx,
    request.number,
    blockers.flatMap(({ keys }) => keys),
  );
  const reasons = blockers.map(({ message }) => message).join(" ");
  const detail = `Change request ${request.number} cannot be published. ${reasons}`;
  throw conflict("blocked", detail, { blockers, items });
}

/** The checks have already made every row. They move inside the database, never through here. */
async function copyItemsToVersions(
  tx: Transaction,
  change: number,
  release: number,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Version" (key, version, document, digest, baseline, verdict, pins, listing, findings, release)
    SELECT key, version, document, digest, baseline, verdict, pins, listing, findings, ${release}::int
    FROM "ChangeItem" WHERE change = ${change} AND version IS NOT NULL`;
  await tx.$executeRaw`
    INSERT INTO "Pin" (target, key, version)
    SELECT pin->>'target', key, version FROM "ChangeItem", json_array_elements(pins::json) AS pin
    WHERE change = ${change} AND version IS NOT NULL`;
}

async function publish(
  tx: Transaction,
  { config }: Registry,
  actor: Actor,
  { request, checks, coverage, reviews, settings }: Standing,
  acceptBreaking: string | undefined,
): Promise<Published> {
  const { number, title } = request;
  const environment = settings.environments[0] as string;
  const verdict = checks.lastSummary?.verdict ?? "unknown";
  const reason = mayBreak(verdict) ? acceptBreaking : undefined;
  const publishedAlone = !reviews.isApproved;
  const release = await createRelease(tx, actor, {
    kind: "publish",
    environment,
    title,
    changeRequest: number,
    reason,
    approverIds: reviews.approvers.map(({ id }) => id),
    publishedAlone,
  });

  await copyItemsToVersions(tx, number, release);
  const moves = await tx.$queryRaw<{ key: string; version: string | null }[]>`
    SELECT key, version FROM "ChangeItem" WHERE change = ${number} ORDER BY position`;
  await setPublished(tx, release, moves, { areNewVersions: true });
  const manifests = await serve(tx, environment, release, moves);
  await tx.changeRequest.update({
    where: { number },
    data: { state: "published", finalReviews: JSON.stringify(reviews), updatedAt: new Date() },
  });

  const approvers = reviews.approvers.map(({ email }) => email);
  const facts = { release, environment, manifests, verdict, reason, approvers, publishedAlone };
  await auditChange(tx, actor, request, {
    action: "published",
    verb: publishedAlone ? "Published alone, with no approval," : "Published",
    details: { ...facts, ...coverage },
  });
  await enqueueWebhook(tx, "release.published", {
    ...facts,
    changeRequest: number,
    title,
    actor: actor.email,
    url: `${config.publicUrl}/changes/${number}`,
  });
  return { release, environment, manifests, wasAlreadyPublished: false };
}
