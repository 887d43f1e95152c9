import type { Queryable, Transaction } from "../../db/database.ts";
import type { ChangeRequest } from "../../db/generated/client.ts";
import { lock } from "../../db/lock.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor } from "../context.ts";
import { conflict, notFound } from "../errors.ts";
import type { RecordedReview } from "../policy/reviews.ts";

export async function findRequest(db: Queryable, number: number): Promise<ChangeRequest> {
  const request = await db.changeRequest.findUnique({ where: { number } });
  if (!request) throw notFound(`There is no change request ${number}.`);
  return request;
}

/** Every write to a request holds this. Whoever needs the release lock too takes that one first. */
export async function lockRequest(tx: Transaction, number: number): Promise<ChangeRequest> {
  await lock(tx, `change:${number}`);
  return findRequest(tx, number);
}

export function isUnderWay({ state }: { state: string }): boolean {
  return state === "draft" || state === "open";
}

export function assertUnderWay(request: ChangeRequest): void {
  if (isUnderWay(request)) return;
  throw conflict(request.state, `Change request ${request.number} is ${request.state}.`);
}

export function editorsWith({ editorIds }: ChangeRequest, actor: Actor): string[] {
  return [...new Set([...editorIds, actor.id])];
}

/** Ends the approvals given so far, for good: those who gave them were shown that they lapsed. */
export async function outdateApprovals(
  tx: Transaction,
  change: number,
  outdatedBy: NonNullable<RecordedReview["outdatedBy"]>,
): Promise<void> {
  await tx.review.updateMany({
    where: { change, decision: "approve", outdatedBy: null },
    data: { outdatedBy },
  });
}

/** `verb` is what the actor did to the request, such as "Opened". */
export function auditChange(
  tx: Transaction,
  actor: Actor,
  { number, title }: { number: number; title: string },
  { action, verb, details }: { action: string; verb: string; details?: object },
): Promise<void> {
  return recordAudit(tx, actor, {
    action: `change.${action}`,
    subject: `change:${number}`,
    summary: `${verb} change request ${number}: ${title}`,
    details,
  });
}
