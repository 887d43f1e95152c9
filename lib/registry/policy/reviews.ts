import type { OwnerRequirement, ReviewDecision } from "../../api/operations/change-shapes.ts";
import type { Person } from "../../api/operations/registry-shapes.ts";
import { mayBreak } from "../../engine/diff/types.ts";
import { digestOf } from "../../engine/json/digest.ts";
import type { CheckSummary } from "../candidate/summary.ts";

export interface ReviewPolicy {
  approvalsNeeded: number;
  approvalsForBreaking: number;
}

/** What a decision is about. Owners are published settings, and so part of the baseline. */
export interface Coverage {
  candidateDigest: string;
  baselineDigest: string;
  policyDigest: string;
}

export interface RecordedReview extends Coverage {
  id: number;
  reviewerId: string;
  decision: ReviewDecision;
  /** Set on an approval once what it covered has moved, so that moving back does not revive it. */
  outdatedBy: "content" | "baseline" | null;
}

/** A current member who may approve. */
export interface Reviewer extends Person {
  teams: string[];
}

export interface ReviewFacts {
  coverage: Coverage;
  summary: Pick<CheckSummary, "verdict" | "ownerGroups"> | undefined;
  policy: ReviewPolicy;
  editorIds: readonly string[];
  reviewers: readonly Reviewer[];
  /** Oldest first. */
  reviews: readonly RecordedReview[];
}

export interface ReviewStanding {
  /** By review id, why it no longer counts. */
  lapses: Record<number, string>;
  /** Those who may approve this request. */
  eligible: Person[];
  approvers: Person[];
  objectors: Person[];
  requiredCount: number;
  requiredOwners: OwnerRequirement[];
  isApproved: boolean;
}

export function policyDigestOf({ approvalsNeeded, approvalsForBreaking }: ReviewPolicy): string {
  return digestOf({ approvalsNeeded, approvalsForBreaking });
}

function personOf({ id, name, email }: Person): Person {
  return { id, name, email };
}

function isOwner({ email, teams }: Reviewer, owners: readonly string[]): boolean {
  const names = [email, ...teams.map((team) => `@${team}`)].map((name) => name.toLowerCase());
  return owners.some((owner) => names.includes(owner.toLowerCase()));
}

function lapseOf(review: RecordedReview, facts: ReviewFacts): string | undefined {
  const { coverage, editorIds, reviewers } = facts;
  if (review.outdatedBy === "content" || review.candidateDigest !== coverage.candidateDigest) {
    return "The content has changed since.";
  }
  if (editorIds.includes(review.reviewerId)) return "They have since edited this request.";
  if (!reviewers.some(({ id }) => id === review.reviewerId)) return "They may no longer review.";
  // An objection is to the content, and stands whatever else is published meanwhile.
  if (review.decision === "request-changes") return undefined;
  if (review.outdatedBy === "baseline" || review.baselineDigest !== coverage.baselineDigest) {
    return "The baseline has moved since.";
  }
  if (review.policyDigest !== coverage.policyDigest) return "The review policy has changed since.";
  return undefined;
}

/** Whose decisions count now, and whether they are enough. */
export function weighReviews(facts: ReviewFacts): ReviewStanding {
  const lapses = new Map<number, string>();
  const latest = new Map<string, RecordedReview>();
  for (const review of facts.reviews) {
    if (review.decision === "comment") continue;
    const earlier = latest.get(review.reviewerId);
    if (earlier && !lapses.has(earlier.id)) lapses.set(earlier.id, "They have reviewed it again.");
    latest.set(review.reviewerId, review);
    const lapse = lapseOf(review, facts);
    if (lapse) lapses.set(review.id, lapse);
  }

  const eligible = facts.reviewers.filter(({ id }) => !facts.editorIds.includes(id));
  const whoDecided = (decision: ReviewDecision): Reviewer[] =>
    eligible.filter(({ id }) => {
      const review = latest.get(id);
      return review?.decision === decision && !lapses.has(review.id);
    });
  const approvers = whoDecided("approve");
  const objectors = whoDecided("request-changes");

  const requiredOwners = (facts.summary?.ownerGroups ?? []).map((group) => {
    const owners = eligible.filter((reviewer) => isOwner(reviewer, group.owners));
    // Otherwise a sole owner could never change their own server, nor a team replace one who left.
    const isFallback = owners.length === 0;
    const able = isFallback ? eligible : owners;
    return {
      ...group,
      isFallback,
      eligible: able.map(personOf),
      approvedBy: able.filter((reviewer) => approvers.includes(reviewer)).map(personOf),
    };
  });

  const { approvalsNeeded, approvalsForBreaking } = facts.policy;
  const isBreaking = mayBreak(facts.summary?.verdict ?? "same");
  const requiredCount = Math.max(approvalsNeeded, isBreaking ? approvalsForBreaking : 0);
  return {
    lapses: Object.fromEntries(lapses),
    eligible: eligible.map(personOf),
    approvers: approvers.map(personOf),
    objectors: objectors.map(personOf),
    requiredCount,
    requiredOwners,
    isApproved:
      approvers.length >= requiredCount &&
      requiredOwners.every(({ approvedBy }) => approvedBy.length > 0),
  };
}

/** Whether this member's approval would bring the request closer to being published. */
export function awaitsReviewBy(standing: ReviewStanding, memberId: string): boolean {
  const includesMember = (people: Person[]): boolean => people.some(({ id }) => id === memberId);
  if (!includesMember(standing.eligible) || standing.objectors.length > 0) return false;
  if (includesMember(standing.approvers)) return false;
  const unmet = standing.requiredOwners.filter(({ approvedBy }) => approvedBy.length === 0);
  if (unmet.some(({ eligible }) => includesMember(eligible))) return true;
  return standing.approvers.length + unmet.length < standing.requiredCount;
}
