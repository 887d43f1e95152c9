import type { ChangeDetail } from "../../api/operations/change-shapes.ts";
import type { ParsedInputOf } from "../../api/operations/define.ts";
import type { submitReview as operation } from "../../api/operations/reviews.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict, forbidden } from "../errors.ts";
import { decideOnceChecked } from "./decide.ts";
import { getChange, OWN_REQUEST } from "./describe.ts";
import { assertUnderWay, auditChange } from "./requests.ts";
import { assertStamp, type Standing } from "./standing.ts";
import { insertThread } from "./threads.ts";

const DECISIONS = {
  approve: { action: "approved", verb: "Approved" },
  "request-changes": { action: "changes-requested", verb: "Asked for changes to" },
  comment: { action: "commented", verb: "Commented on" },
};

function assertMayDecide({ request, state }: Standing, actor: Actor): void {
  if (request.editorIds.includes(actor.id)) throw forbidden("own-change", OWN_REQUEST);
  assertUnderWay(request);
  if (state === "draft") {
    throw conflict(
      "draft",
      `Change request ${request.number} is a draft, and not yet up for review.`,
    );
  }
}

export async function submitReview(
  registry: Registry,
  actor: Actor,
  { number, decision, body, stamp, comments }: ParsedInputOf<typeof operation>,
): Promise<ChangeDetail> {
  await decideOnceChecked(registry, number, async (tx, standing) => {
    const { request, checks, coverage } = standing;
    if (decision !== "comment") {
      assertMayDecide(standing, actor);
      assertStamp(standing, stamp);
    }
    if (decision === "approve" && checks.state.status !== "finished") {
      throw conflict(
        "checks-unfinished",
        "Its checks have not finished, so there is no diff to approve.",
      );
    }

    await tx.review.createMany({
      data: { change: number, reviewerId: actor.id, decision, body, ...coverage },
    });
    for (const comment of comments) await insertThread(tx, actor, number, comment);
    await tx.changeRequest.update({ where: { number }, data: { updatedAt: new Date() } });
    await auditChange(tx, actor, request, {
      ...DECISIONS[decision],
      details: { body, ...coverage },
    });
  });
  return getChange(registry, actor, { number });
}
