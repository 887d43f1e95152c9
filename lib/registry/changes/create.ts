import type { createChange as operation } from "../../api/operations/changes.ts";
import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import { lock } from "../../db/lock.ts";
import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import { countOf, listOf } from "../../engine/text/phrases.ts";
import { loadCandidate } from "../candidate/load.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict, invalid } from "../errors.ts";
import { runTask } from "../worker/pool.ts";
import { updateChecks } from "./checker.ts";
import { candidateDigestOf, type PreparedEdit, prepareEdits } from "./prepare-edits.ts";
import { auditChange } from "./requests.ts";
import { insertEdits } from "./stored-edits.ts";
import { titleFor } from "./title.ts";

export type SavedEdits = OutputOf<typeof operation>;

const PROBLEMS_NAMED = 200;

function nameOf({ key }: { key: string }): string {
  return describeSubject(subjectOfKey(key));
}

function placeOf({ key, pointers: [first] }: { key: string; pointers: string[] }): string {
  return first ? `${nameOf({ key })} at ${first}` : nameOf({ key });
}

/** Refuses edits that conflict or are invalid, before anything is stored. Counts what they change. */
export async function screenEdits(registry: Registry, edits: PreparedEdit[]): Promise<number> {
  if (edits.length === 0) return 0;
  const input = await loadCandidate(registry.db.client, edits);
  const { itemCount, conflicts, problems } = await runTask(registry, "screenCandidate", input);
  if (conflicts.length > 0) {
    const detail = `Other changes have since been published to ${listOf(conflicts.map(placeOf))}. Make the edit again on what is published.`;
    throw conflict("conflict", detail, { conflicts });
  }
  const [first] = problems;
  if (first) {
    const place = first.pointer === "" ? "" : ` at ${first.pointer}`;
    const others = problems.length > 1 ? ` (${countOf(problems.length, "problem")} in all)` : "";
    const detail = `In ${nameOf(first)}${place}: ${first.message}${others}`;
    throw invalid(detail, problems.slice(0, PROBLEMS_NAMED));
  }
  return itemCount;
}

export async function createChange(
  registry: Registry,
  actor: Actor,
  { title, description, draft, ...proposal }: ParsedInputOf<typeof operation>,
): Promise<SavedEdits> {
  const { db } = registry;
  const { edits, behind } = await prepareEdits(db.client, proposal, { keepsUnchanged: draft });
  if (!draft && (await screenEdits(registry, edits)) === 0) {
    return { changeRequest: null, revision: 0, editCount: 0, behind };
  }

  const identity = { authorId: actor.id, candidateDigest: candidateDigestOf(edits) };
  const { number, revision } = await db.transaction(async (tx) => {
    await lock(tx, `candidate:${identity.candidateDigest}`);
    const repeated =
      !draft && (await tx.changeRequest.findFirst({ where: { ...identity, state: "open" } }));
    if (repeated) return repeated;

    const request = await tx.changeRequest.create({
      data: {
        ...identity,
        title: title ?? titleFor(edits),
        description,
        state: draft ? "draft" : "open",
        proposedAt: draft ? null : new Date(),
        editorIds: [actor.id],
        revision: 1,
      },
    });
    await insertEdits(tx, request.number, request.revision, edits);
    await auditChange(tx, actor, request, {
      ...(draft ? { action: "drafted", verb: "Drafted" } : { action: "opened", verb: "Opened" }),
      details: { editCount: edits.length, candidateDigest: identity.candidateDigest },
    });
    return request;
  });
  void updateChecks(registry, number);
  return { changeRequest: number, revision, editCount: edits.length, behind };
}
