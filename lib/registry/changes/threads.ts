import type { ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/reviews.ts";
import type { NewComment, Thread } from "../../api/operations/reviews.ts";
import type { Queryable, Transaction } from "../../db/database.ts";
import { digestOf } from "../../engine/json/digest.ts";
import { getAtPointer } from "../../engine/json/pointer.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { readPeople } from "../store/people.ts";
import { LONGEST_WAIT_SECONDS, waitForChecks } from "./checker.ts";
import { auditChange, findRequest, lockRequest } from "./requests.ts";

const EXCERPT_LENGTH = 400;

type Sides = Record<Thread["side"], JsonValue>;

/** By key, these items' documents as a reviewer sees them. Keys that the request lacks are left out. */
async function readSides(
  db: Queryable,
  change: number,
  keys: string[],
): Promise<Map<string | null, Sides>> {
  const rows = await db.$queryRaw<{ key: string; before: string | null; after: string | null }[]>`
    SELECT item.key, published.document AS before, item.document AS after FROM "ChangeItem" item
      LEFT JOIN "Version" published ON published.key = item.key AND published.version = "beforeVersion"
    WHERE change = ${change} AND item.key = ANY(${keys}::text[])`;
  return new Map(
    rows.map(({ key, before, after }) => [
      key,
      { before: JSON.parse(before ?? "null"), after: JSON.parse(after ?? "null") },
    ]),
  );
}

export async function insertThread(
  tx: Transaction,
  actor: Actor,
  change: number,
  { key, pointer, side, body }: NewComment,
): Promise<number> {
  const sides = key === undefined ? undefined : (await readSides(tx, change, [key])).get(key);
  if (key !== undefined && !sides) throw notFound(`Change request ${change} has no item ${key}.`);
  const anchor = sides && getAtPointer(sides[side], pointer);
  const { id } = await tx.thread.create({
    data: {
      change,
      key,
      pointer,
      side,
      excerpt: anchor === undefined ? null : excerptOf(anchor, EXCERPT_LENGTH),
      anchorDigest: sides && digestOf(anchor),
      comments: { create: { authorId: actor.id, body } },
    },
  });
  return id;
}

async function readThreads(db: Queryable, change: number, id?: number): Promise<Thread[]> {
  const threads = await db.thread.findMany({
    where: { change, id },
    include: { comments: { orderBy: { id: "asc" } } },
    orderBy: { id: "asc" },
  });
  const personOf = await readPeople(
    db,
    threads.flatMap(({ resolvedById, comments }) =>
      comments.map(({ authorId }) => authorId).concat(resolvedById ?? []),
    ),
  );
  const sidesByKey = await readSides(
    db,
    change,
    threads.flatMap(({ key }) => key ?? []),
  );

  return threads.map(({ id, key, pointer, excerpt, anchorDigest, resolvedById, ...thread }) => {
    const side = thread.side as Thread["side"];
    const anchor = getAtPointer(sidesByKey.get(key)?.[side], pointer);
    return {
      id,
      key,
      pointer,
      side,
      excerpt,
      isOutdated: key !== null && digestOf(anchor) !== anchorDigest,
      resolvedBy: resolvedById === null ? null : personOf(resolvedById),
      comments: thread.comments.map(({ id, authorId, body, createdAt }) => ({
        id,
        author: personOf(authorId),
        body,
        createdAt: createdAt.toISOString(),
      })),
    };
  });
}

export async function listThreads(
  { db: { client } }: Registry,
  _actor: Actor,
  { number }: { number: number },
): Promise<{ threads: Thread[] }> {
  await findRequest(client, number);
  return { threads: await readThreads(client, number) };
}

/** Runs one write to a thread, which returns the thread's id, and records it. */
function writeThread(
  { db }: Registry,
  actor: Actor,
  number: number,
  write: (tx: Transaction) => Promise<number>,
): Promise<Thread> {
  return db.transaction(async (tx) => {
    const request = await lockRequest(tx, number);
    const [thread] = (await readThreads(tx, number, await write(tx))) as [Thread];
    const details = { thread: thread.id, isResolved: thread.resolvedBy !== null };
    await auditChange(tx, actor, request, { action: "commented", verb: "Commented on", details });
    return thread;
  });
}

export async function startThread(
  registry: Registry,
  actor: Actor,
  { number, ...comment }: ParsedInputOf<typeof operations.startThread>,
): Promise<Thread> {
  // An anchor is a place in an item, and it is the checks that make items of edits.
  if (comment.key !== undefined) await waitForChecks(registry, number, LONGEST_WAIT_SECONDS);
  return writeThread(registry, actor, number, (tx) => insertThread(tx, actor, number, comment));
}

export function updateThread(
  registry: Registry,
  actor: Actor,
  { number, thread: id, reply, resolved }: ParsedInputOf<typeof operations.updateThread>,
): Promise<Thread> {
  return writeThread(registry, actor, number, async (tx) => {
    if ((await tx.thread.count({ where: { id, change: number } })) === 0) {
      throw notFound(`Change request ${number} has no thread ${id}.`);
    }
    if (reply !== undefined) {
      await tx.comment.createMany({ data: { threadId: id, authorId: actor.id, body: reply } });
    }
    if (resolved !== undefined) {
      await tx.thread.update({ where: { id }, data: { resolvedById: resolved ? actor.id : null } });
    }
    return id;
  });
}
