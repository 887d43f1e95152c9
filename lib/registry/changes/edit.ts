import type * as operations from "../../api/operations/changes.ts";
import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type { Transaction } from "../../db/database.ts";
import type { ChangeRequest } from "../../db/generated/client.ts";
import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict, notFound, type Refusal } from "../errors.ts";
import { updateChecks } from "./checker.ts";
import { type SavedEdits, screenEdits } from "./create.ts";
import { assertFewEnough, candidateDigestOf, prepareEdit, prepareEdits } from "./prepare-edits.ts";
import {
  assertUnderWay,
  auditChange,
  editorsWith,
  findRequest,
  lockRequest,
  outdateApprovals,
} from "./requests.ts";
import { insertEdits } from "./stored-edits.ts";

function savedElsewhere(what: string, revision: number): Refusal {
  const detail = `Someone, or another tab, has saved ${what} since you read it. Nothing was overwritten.`;
  return conflict("stale-revision", detail, { revision });
}

/** Runs one write to a request's edits, as its next revision, and starts the checks. */
async function revise(
  registry: Registry,
  actor: Actor,
  number: number,
  write: (tx: Transaction, revision: number, request: ChangeRequest) => Promise<unknown>,
): Promise<{ revision: number; editCount: number }> {
  const outcome = await registry.db.transaction(async (tx) => {
    const request = await lockRequest(tx, number);
    assertUnderWay(request);
    const revision = request.revision + 1;
    await write(tx, revision, request);

    const edits = await tx.edit.findMany({
      where: { change: number },
      select: { key: true, digest: true, baseVersion: true },
    });
    assertFewEnough(edits);
    const candidateDigest = candidateDigestOf(edits);
    if (candidateDigest !== request.candidateDigest) await outdateApprovals(tx, number, "content");
    const editorIds = editorsWith(request, actor);
    await tx.changeRequest.update({
      where: { number },
      data: { revision, candidateDigest, editorIds, updatedAt: new Date() },
    });
    // An editor saves a draft at every pause in typing. Its log names who joined in, once.
    if (request.state === "open" || !request.editorIds.includes(actor.id)) {
      const details = { revision, candidateDigest };
      await auditChange(tx, actor, request, { action: "edited", verb: "Edited", details });
    }
    return { revision, editCount: edits.length };
  });
  void updateChecks(registry, number);
  return outcome;
}

export async function saveEdit(
  registry: Registry,
  actor: Actor,
  { number, revision: seen, replaces, ...given }: ParsedInputOf<typeof operations.saveEdit>,
): Promise<OutputOf<typeof operations.saveEdit>> {
  const edit = await prepareEdit(registry.db.client, given);
  const { key } = edit;
  const { revision } = await revise(registry, actor, number, async (tx, revision) => {
    const stored = await tx.edit.findMany({
      where: { change: number, key: { in: [key, replaces ?? key] } },
      select: { id: true, key: true, revision: true, baseVersion: true },
    });
    const [previous, other] = stored;
    if (other) {
      throw conflict(
        "name-taken",
        `This request already edits ${describeSubject(subjectOfKey(key))}.`,
      );
    }
    if ((previous?.revision ?? 0) !== seen) {
      throw savedElsewhere(describeSubject(subjectOfKey(key)), previous?.revision ?? 0);
    }
    if (!previous) return insertEdits(tx, number, revision, [edit]);
    const keepsBaseline = given.baseline === undefined && previous.key === key;
    const baseVersion = keepsBaseline ? previous.baseVersion : edit.baseVersion;
    await tx.edit.updateMany({
      where: { id: previous.id },
      data: { ...edit, baseVersion, revision },
    });
  });
  return { key, revision };
}

export async function discardEdit(
  registry: Registry,
  actor: Actor,
  { number, key, revision: seen }: ParsedInputOf<typeof operations.discardEdit>,
): Promise<OutputOf<typeof operations.discardEdit>> {
  const { editCount } = await revise(registry, actor, number, async (tx) => {
    const edit = await tx.edit.findFirst({
      where: { change: number, OR: [{ key }, { targetKey: key }] },
      select: { id: true, revision: true },
    });
    if (!edit) throw notFound(`Change request ${number} has no such edit.`);
    if (edit.revision !== seen) throw savedElsewhere("this edit", edit.revision);
    await tx.edit.deleteMany({ where: { id: edit.id } });
  });
  return { editCount };
}

export async function replaceEdits(
  registry: Registry,
  actor: Actor,
  { number, revision: seen, ...proposal }: ParsedInputOf<typeof operations.replaceEdits>,
): Promise<SavedEdits> {
  const { client } = registry.db;
  assertUnderWay(await findRequest(client, number));
  const { edits, behind } = await prepareEdits(client, proposal);
  await screenEdits(registry, edits);
  const saved = await revise(registry, actor, number, async (tx, revision, request) => {
    if (request.revision !== seen) throw savedElsewhere("this change request", request.revision);
    await tx.edit.deleteMany({ where: { change: number } });
    await insertEdits(tx, number, revision, edits);
  });
  return { changeRequest: number, ...saved, behind };
}
