import type { ChangeItemDetail } from "../../api/operations/change-shapes.ts";
import type { getDraft as draftOperation } from "../../api/operations/changes.ts";
import type { OutputOf } from "../../api/operations/define.ts";
import type { Queryable } from "../../db/database.ts";
import type { ChangeItem, Edit } from "../../db/generated/client.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import type { ChangeState } from "../policy/blockers.ts";
import { readOnePublished } from "../store/published.ts";
import {
  pinnedVersions,
  readVersion,
  readVersions,
  readWithTypes,
  type SharedDocument,
  sharedDocumentOf,
  withOwnType,
} from "../store/versions.ts";
import { findRequest } from "./requests.ts";

/** The types that an item would be published against: its request's own, or else published ones. */
async function typesAfter(db: Queryable, item: ChangeItem): Promise<SharedDocument> {
  if (item.document === null) return { $defs: {} };
  const pinned = pinnedVersions([item]);
  const proposed = await db.$queryRaw<{ key: string; document: string }[]>`
    SELECT key, document FROM "ChangeItem" WHERE change = ${item.change}
      AND key = ANY(${pinned.map(({ key }) => key)}::text[]) AND document IS NOT NULL`;
  const published = await readVersions(db, pinned);
  const shared = sharedDocumentOf([...published.values(), ...proposed]);
  return withOwnType(shared, item.key, JSON.parse(item.document));
}

export async function getChangeItem(
  { db: { client } }: Registry,
  _actor: Actor,
  { number, key }: { number: number; key: string },
): Promise<ChangeItemDetail> {
  const item = await client.changeItem.findUnique({
    where: { change_key: { change: number, key } },
  });
  if (!item) throw notFound(`Change request ${number} has no such item.`);
  const edit = await client.edit.findFirst({
    where: { change: number, OR: [{ key }, { targetKey: key }] },
    select: { revision: true },
  });
  const published = await readVersion(client, key, item.beforeVersion);
  const before = await readWithTypes(client, published);
  const original = await readVersion(client, key, item.originalVersion);
  const summary = JSON.parse(item.summary);
  return {
    ...summary,
    ...JSON.parse(item.detail),
    before: before.document,
    after: JSON.parse(item.document ?? "null"),
    beforeShared: before.shared,
    afterShared: await typesAfter(client, item),
    original: summary.baselineMoved ? JSON.parse(original?.document ?? "null") : undefined,
    baseline: published?.baseline ?? null,
    revision: edit?.revision ?? 0,
  };
}

function textOf({ text, document }: Edit): string | null {
  if (text !== null) return JSON.parse(text);
  return document === null ? null : JSON.stringify(JSON.parse(document), null, 2);
}

export async function getDraft(
  { db: { client } }: Registry,
  actor: Actor,
  { key, change }: { key: string; change?: number },
): Promise<OutputOf<typeof draftOperation>> {
  const published = await readOnePublished(client, key);
  const ownDrafts = { request: { state: "draft", authorId: actor.id } };
  const edit = await client.edit.findFirst({
    where: { key, ...(change === undefined ? ownDrafts : { change }) },
    orderBy: { change: "desc" },
  });
  const number = change ?? edit?.change;
  const request = number === undefined ? undefined : await findRequest(client, number);
  return {
    published: published
      ? {
          document: JSON.parse(published.document),
          version: published.version,
          baseline: published.baseline,
        }
      : null,
    change: request
      ? { number: request.number, title: request.title, state: request.state as ChangeState }
      : null,
    edit: edit && {
      text: textOf(edit),
      revision: edit.revision,
      baselineMoved: edit.baseVersion !== (published?.version ?? null),
    },
  };
}
