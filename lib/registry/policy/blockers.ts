import type { Blocker, ChangeStatus } from "../../api/operations/change-shapes.ts";
import type { Person } from "../../api/operations/registry-shapes.ts";
import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import { countOf, listOf } from "../../engine/text/phrases.ts";
import type { CheckSummary, ItemSample } from "../candidate/summary.ts";
import type { ReviewStanding } from "./reviews.ts";

const NAMES_SHOWN = 8;

export type ChangeState = "draft" | "open" | "published" | "closed";

/** Only "finished" says anything about the current content and baseline. */
export type ChecksState =
  | { status: "running" }
  | { status: "unfinished"; error: string }
  | { status: "finished"; summary: CheckSummary };

export interface PublishFacts {
  state: ChangeState;
  checks: ChecksState;
  reviews: ReviewStanding;
  publishesAlone: boolean;
  hasBreakingReason: boolean;
}

export function statusOf(
  state: ChangeState,
  checks: ChecksState,
  reviews: ReviewStanding,
): ChangeStatus {
  if (state !== "open") return state;
  if (reviews.objectors.length > 0) return "changes-requested";
  return checks.status === "finished" && reviews.isApproved ? "approved" : "open";
}

/** Everything that stands between a change request and a release. */
export function blockersOf(facts: PublishFacts): Blocker[] {
  const { state, checks, reviews } = facts;
  if (state === "published") return [];
  if (state === "closed") return [blocker("closed", "It is closed.")];

  const blockers = state === "draft" ? [blocker("draft", "It is a draft. Ask for review.")] : [];
  if (checks.status === "running") {
    return [...blockers, blocker("checks-running", "Its checks are still running.")];
  }
  if (checks.status === "unfinished") {
    return [
      ...blockers,
      blocker("checks-unfinished", `Its checks did not finish. ${checks.error}`),
    ];
  }
  blockers.push(...contentBlockersOf(checks.summary));
  if (reviews.objectors.length > 0) {
    blockers.push(blocker("changes-requested", `${namesOf(reviews.objectors)} asked for changes.`));
  }
  if (!facts.publishesAlone) blockers.push(...approvalBlockersOf(reviews));

  const { breaking } = checks.summary;
  if (breaking.count > 0 && !facts.hasBreakingReason) {
    const message = `It breaks, or is not proved safe for, ${subjectsOf(breaking)}. Publishing needs a reason.`;
    blockers.push(blocker("breaking-reason", message, breaking.keys));
  }
  return blockers;
}

/** What no approval or reason can overrule. */
export function contentBlockersOf({ itemCount, conflicts, failures }: CheckSummary): Blocker[] {
  if (itemCount === 0) return [blocker("empty", "It changes nothing that is published.")];
  const blockers = failures.map(({ check, firstMessage, ...sample }) => {
    const message = `The ${check} check fails for ${subjectsOf(sample)}. ${firstMessage}`;
    return blocker("check-failed", message, sample.keys);
  });
  if (conflicts.count === 0) return blockers;
  const message = `It conflicts with what has since been published in ${subjectsOf(conflicts)}.`;
  return [blocker("conflict", message, conflicts.keys), ...blockers];
}

function approvalBlockersOf(reviews: ReviewStanding): Blocker[] {
  const { approvers, eligible, requiredCount, requiredOwners } = reviews;
  const blockers: Blocker[] = [];
  if (approvers.length < requiredCount) {
    const need = `It has ${approvers.length} of ${countOf(requiredCount, "required approval")}.`;
    const shortage =
      eligible.length < requiredCount
        ? ` Leaving out those who opened or edited it, ${countOf(eligible.length, "member")} may approve, so an admin must invite a reviewer.`
        : "";
    blockers.push(blocker("approvals", need + shortage));
  }
  for (const { keys, owners, isFallback, approvedBy } of requiredOwners) {
    // Any approval meets a fallback, and the lack of one is already named.
    if (approvedBy.length > 0 || isFallback) continue;
    const owned = listOf(keys.map((key) => subjectOfKey(key).name));
    const message = `An owner of ${owned} must approve: ${listOf(owners, "or")}.`;
    blockers.push(blocker("owner-approval", message, keys));
  }
  return blockers;
}

function blocker(code: Blocker["code"], message: string, keys: string[] = []): Blocker {
  return { code, message, keys };
}

function namesOf(people: Person[]): string {
  return listOf(people.map(({ name }) => name));
}

function subjectsOf({ count, keys }: ItemSample): string {
  const names = keys.slice(0, NAMES_SHOWN).map((key) => describeSubject(subjectOfKey(key)));
  return listOf(count > names.length ? [...names, `${count - names.length} more`] : names);
}
