import {
  CHECK_NAMES,
  type ChangeDetail,
  type ChangeItem,
  type ChangeSummary,
  type CheckOutcome,
} from "../../api/operations/change-shapes.ts";
import type { Queryable } from "../../db/database.ts";
import type { Actor, Registry } from "../context.ts";
import { blockersOf, type ChecksState } from "../policy/blockers.ts";
import { awaitsReviewBy } from "../policy/reviews.ts";
import { updateChecks, waitForChecks } from "./checker.ts";
import { findRequest, isUnderWay } from "./requests.ts";
import { readStanding, type Standing, stampOf } from "./standing.ts";

function overallResultOf(checks: ChecksState): ChangeSummary["checks"] {
  if (checks.status === "running") return "running";
  if (checks.status === "unfinished") return "failed";
  const { failures, conflicts } = checks.summary;
  return failures.length + conflicts.count > 0 ? "failed" : "passed";
}

function resultsOf(checks: ChecksState): CheckOutcome[] {
  if (checks.status === "finished") return checks.summary.results;
  const summary = checks.status === "running" ? "Running." : checks.error;
  return CHECK_NAMES.map((name) => ({ name, status: checks.status, summary }));
}

export function summariseChange(actor: Actor, standing: Standing): ChangeSummary {
  const { request, checks, reviews } = standing;
  return {
    number: request.number,
    title: request.title,
    status: standing.status,
    author: standing.personOf(request.authorId),
    createdAt: request.createdAt.toISOString(),
    proposedAt: request.proposedAt?.toISOString() ?? null,
    updatedAt: request.updatedAt.toISOString(),
    checks: overallResultOf(checks.state),
    verdict: checks.state.status === "finished" ? checks.state.summary.verdict : null,
    itemCount: checks.lastSummary?.itemCount ?? 0,
    servers: checks.lastSummary?.servers ?? [],
    approvals: { given: reviews.approvers.length, required: reviews.requiredCount },
    waitsForMe: standing.state === "open" && awaitsReviewBy(reviews, actor.id),
    release: standing.release?.number ?? null,
  };
}

export function publishesAlone({ settings }: Standing, actor: Actor): boolean {
  return settings.soloPublisherId === actor.id;
}

export const OWN_REQUEST =
  "You opened or edited this change request, so someone else must review it.";

function whyNotApprove({ request, state }: Standing, actor: Actor): string | null {
  if (state !== "open") return state === "draft" ? "It is a draft." : `It is ${state}.`;
  if (request.editorIds.includes(actor.id)) return OWN_REQUEST;
  return actor.permissions.has("changes:review") ? null : "Only reviewers and admins may approve.";
}

export async function readItems(
  db: Queryable,
  change: number,
  keys?: string[],
): Promise<ChangeItem[]> {
  const rows = await db.changeItem.findMany({
    where: { change, key: keys && { in: keys } },
    select: { summary: true },
    orderBy: { rank: "asc" },
  });
  return rows.map(({ summary }) => JSON.parse(summary));
}

export async function getChange(
  registry: Registry,
  actor: Actor,
  { number, wait = 0 }: { number: number; wait?: number },
): Promise<ChangeDetail> {
  const { client } = registry.db;
  if (wait > 0) await waitForChecks(registry, number, wait);
  const standing = await readStanding(client, await findRequest(client, number));
  // Read after the stamp, so that the stamp never covers more than was shown.
  const items = await readItems(client, number);

  const { request, state, checks, reviews, release, personOf } = standing;
  // Looking at a request is what restarts checks that a release or a crash has outdated.
  if (checks.state.status === "running") void updateChecks(registry, number);
  const isAlone = isUnderWay(request) && publishesAlone(standing, actor);
  const refusal = whyNotApprove(standing, actor);
  return {
    ...summariseChange(actor, standing),
    description: request.description,
    revision: request.revision,
    stamp: stampOf(standing),
    baselineRelease: checks.lastSummary?.baselineRelease ?? null,
    editors: request.editorIds.map(personOf),
    checkResults: resultsOf(checks.state),
    items,
    reviews: standing.recorded.map(({ id, reviewerId, decision, body, createdAt }) => ({
      id,
      reviewer: personOf(reviewerId),
      decision,
      body,
      createdAt: createdAt.toISOString(),
      lapsed: reviews.lapses[id] ?? null,
    })),
    requiredOwners: reviews.requiredOwners,
    blockers: blockersOf({
      state,
      checks: checks.state,
      reviews,
      publishesAlone: isAlone,
      hasBreakingReason: false,
    }),
    breakingReason: release?.reason ?? null,
    publishedBy: release ? personOf(release.actorId) : null,
    viewer: {
      mayEdit: isUnderWay(request) && actor.permissions.has("changes:write"),
      mayApprove: refusal === null,
      whyNotApprove: refusal,
      mayPublish: actor.permissions.has("changes:publish"),
      publishesAlone: isAlone,
    },
  };
}
