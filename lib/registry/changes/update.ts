import type { ChangeDetail } from "../../api/operations/change-shapes.ts";
import type { updateChange as operation } from "../../api/operations/changes.ts";
import type { ParsedInputOf } from "../../api/operations/define.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict } from "../errors.ts";
import { getChange } from "./describe.ts";
import { requestReview } from "./request-review.ts";
import { assertUnderWay, auditChange, editorsWith, lockRequest } from "./requests.ts";

const MOVES = {
  draft: { action: "drafted", verb: "Made a draft of" },
  open: { action: "opened", verb: "Opened" },
  closed: { action: "closed", verb: "Closed" },
};

export async function updateChange(
  registry: Registry,
  actor: Actor,
  { number, title, description, state }: ParsedInputOf<typeof operation>,
): Promise<ChangeDetail> {
  await registry.db.transaction(async (tx) => {
    const before = await lockRequest(tx, number);
    if (before.state === "published") {
      throw conflict("published", `Change request ${number} is published.`);
    }
    const move = state !== undefined && state !== before.state ? MOVES[state] : undefined;
    // Reopening a request that was proposed and then closed does not propose it anew.
    const isProposal = move === MOVES.open && (before.state === "draft" || !before.proposedAt);
    const after = await tx.changeRequest.update({
      where: { number },
      data: {
        title,
        description,
        state,
        updatedAt: new Date(),
        ...(isProposal && { proposedAt: new Date() }),
        ...(move && { announcedOwners: null }),
        ...(move === MOVES.open && { editorIds: editorsWith(before, actor) }),
      },
    });
    if (after.title !== before.title || after.description !== before.description) {
      const details = { previousTitle: before.title, previousDescription: before.description };
      await auditChange(tx, actor, after, { action: "described", verb: "Described", details });
    }
    if (move) await auditChange(tx, actor, after, move);
    await requestReview(tx, registry, after);
  });
  return getChange(registry, actor, { number });
}

export async function rerunChecks(
  registry: Registry,
  actor: Actor,
  { number }: { number: number },
): Promise<ChangeDetail> {
  await registry.db.transaction(async (tx) => {
    assertUnderWay(await lockRequest(tx, number));
    await tx.checkRun.deleteMany({ where: { change: number, summary: null } });
  });
  return getChange(registry, actor, { number });
}
