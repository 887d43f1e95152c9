import type { ChangeStatus } from "../../api/operations/change-shapes.ts";
import type { Settings } from "../../api/operations/settings.ts";
import type { Queryable } from "../../db/database.ts";
import type { ChangeRequest, Release, Review } from "../../db/generated/client.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { digestOf } from "../../engine/json/digest.ts";
import { roleAllows } from "../access/roles.ts";
import { conflict } from "../errors.ts";
import { type ChangeState, statusOf } from "../policy/blockers.ts";
import {
  type Coverage,
  policyDigestOf,
  type RecordedReview,
  type Reviewer,
  type ReviewStanding,
  weighReviews,
} from "../policy/reviews.ts";
import { readSettings } from "../settings/settings.ts";
import { type PersonOf, readPeople } from "../store/people.ts";
import { type Checks, readChecks } from "./check-runs.ts";

type StoredReview = Review & RecordedReview;

/** Everything that policy decides on, for one change request, as it is now. */
export interface Standing {
  request: ChangeRequest;
  state: ChangeState;
  status: ChangeStatus;
  checks: Checks;
  coverage: Coverage;
  /** Oldest first. */
  recorded: StoredReview[];
  reviews: ReviewStanding;
  release: Release | undefined;
  settings: Settings;
  personOf: PersonOf;
}

async function readReviewers(db: Queryable): Promise<Reviewer[]> {
  const members = await db.$queryRaw<(Reviewer & { role: string })[]>`
    SELECT id, name, email, role,
      ARRAY(SELECT "teamName" FROM "TeamMember" WHERE "memberId" = id) AS teams
    FROM "Member" WHERE "removedAt" IS NULL ORDER BY name`;
  return members.filter(({ role }) => roleAllows(role, "changes:review"));
}

/** Takes the same few queries however many requests there are. */
export async function readStandings(
  db: Queryable,
  requests: readonly ChangeRequest[],
): Promise<Standing[]> {
  if (requests.length === 0) return [];
  const among = { in: requests.map(({ number }) => number) };
  const settings = await readSettings(db);
  const checksOf = await readChecks(db, requests, settings);
  const reviewers = await readReviewers(db);
  const reviews = await db.review.findMany({ where: { change: among }, orderBy: { id: "asc" } });
  const releases = requests.some(({ state }) => state === "published")
    ? await db.release.findMany({ where: { changeRequest: among } })
    : [];
  const personOf = await readPeople(db, [
    ...requests.flatMap(({ editorIds }) => editorIds),
    ...reviews.map(({ reviewerId }) => reviewerId),
    ...releases.map(({ actorId }) => actorId),
  ]);
  const reviewsByRequest = bucketsOf(reviews as StoredReview[], ({ change }) => change);
  const releaseByRequest = new Map(releases.map((release) => [release.changeRequest, release]));
  const policyDigest = policyDigestOf(settings);

  return requests.map((request) => {
    const { number, candidateDigest, editorIds, finalReviews } = request;
    const state = request.state as ChangeState;
    const checks = checksOf(request);
    const coverage = { candidateDigest, baselineDigest: checks.baselineDigest, policyDigest };
    const recorded = reviewsByRequest.get(number) ?? [];
    const facts = { coverage, summary: checks.lastSummary, policy: settings, editorIds, reviewers };
    const weighed: ReviewStanding = finalReviews
      ? JSON.parse(finalReviews)
      : weighReviews({ ...facts, reviews: recorded });
    return {
      request,
      state,
      status: statusOf(state, checks.state, weighed),
      checks,
      coverage,
      recorded,
      reviews: weighed,
      release: releaseByRequest.get(number),
      settings,
      personOf,
    };
  });
}

export async function readStanding(db: Queryable, request: ChangeRequest): Promise<Standing> {
  const [standing] = await readStandings(db, [request]);
  return standing as Standing;
}

/** Names the content and the baseline that a reviewer is shown. */
export function stampOf({ checks, coverage }: Standing): string | null {
  if (checks.state.status !== "finished") return null;
  return digestOf([coverage.candidateDigest, coverage.baselineDigest]).slice(-24);
}

export function assertStamp(standing: Standing, stamp: string | undefined): void {
  if (stamp === undefined || stamp === stampOf(standing)) return;
  const detail =
    "The change request, or its baseline, has changed since you read it. Read it again.";
  throw conflict("stale-stamp", detail);
}
