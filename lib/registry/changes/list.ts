import type { ChangeSummary } from "../../api/operations/change-shapes.ts";
import type { listChanges as operation } from "../../api/operations/changes.ts";
import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type { PendingChange } from "../../api/operations/registry-shapes.ts";
import type { Queryable } from "../../db/database.ts";
import { Prisma } from "../../db/generated/client.ts";
import type { Actor, Registry } from "../context.ts";
import { readPeople } from "../store/people.ts";
import { updateChecksAtLeisure } from "./checker.ts";
import { summariseChange } from "./describe.ts";
import { readStandings } from "./standing.ts";

type Query = ParsedInputOf<typeof operation>;

export const UNDER_WAY = { in: ["draft", "open"] };
const REVIEW_STATUSES = ["open", "changes-requested", "approved"];

function conditionOf(
  actor: Actor,
  { status, view, server, q }: Query,
): Prisma.ChangeRequestWhereInput {
  const conditions: Prisma.ChangeRequestWhereInput[] = [];
  if (status === "active") conditions.push({ state: UNDER_WAY });
  else if (status) conditions.push({ state: REVIEW_STATUSES.includes(status) ? "open" : status });
  if (view === "inbox") conditions.push({ state: "open" });
  if (view === "mine") conditions.push({ editorIds: { has: actor.id } });
  if (server) conditions.push({ items: { some: { manifest: server } } });
  // Prisma passes LIKE's wildcards through.
  if (q)
    conditions.push({ title: { contains: q.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } });
  return { AND: conditions };
}

export async function summariseChanges(
  registry: Registry,
  actor: Actor,
  selection: Pick<Prisma.ChangeRequestFindManyArgs, "where" | "skip" | "take">,
): Promise<ChangeSummary[]> {
  const { client } = registry.db;
  const requests = await client.changeRequest.findMany({
    ...selection,
    orderBy: { number: "desc" },
  });
  const standings = await readStandings(client, requests);
  const outdated = standings.filter(({ checks }) => checks.state.status === "running");
  updateChecksAtLeisure(
    registry,
    outdated.map(({ request }) => request.number),
  );
  return standings.map((standing) => summariseChange(actor, standing));
}

export async function listChanges(
  registry: Registry,
  actor: Actor,
  query: Query,
): Promise<OutputOf<typeof operation>> {
  const { status = "", view, limit, offset } = query;
  const where = conditionOf(actor, query);
  const isByReviews = REVIEW_STATUSES.includes(status);
  if (!isByReviews && view !== "inbox") {
    return {
      total: await registry.db.client.changeRequest.count({ where }),
      changes: await summariseChanges(registry, actor, { where, skip: offset, take: limit }),
    };
  }
  // How reviews stand is worked out, never stored, so these filters run over every open request.
  const matches = (await summariseChanges(registry, actor, { where })).filter(
    (change) =>
      (!isByReviews || change.status === status) && (view !== "inbox" || change.waitsForMe),
  );
  return { total: matches.length, changes: matches.slice(offset, offset + limit) };
}

/** The requests under way that edit or affect one subject, or anything in one manifest. */
export async function readPendingChanges(
  db: Queryable,
  subject: { key: string } | { manifest: string },
): Promise<PendingChange[]> {
  const concerned =
    "key" in subject
      ? Prisma.sql`SELECT change FROM "Edit" WHERE key = ${subject.key}
          UNION SELECT change FROM "ChangeItem" WHERE key = ${subject.key}`
      : Prisma.sql`SELECT change FROM "ChangeItem" WHERE manifest = ${subject.manifest}`;
  const requests = await db.$queryRaw<
    { number: number; title: string; state: string; authorId: string }[]
  >`
    SELECT number, title, state, "authorId" FROM "ChangeRequest"
    WHERE state IN ('draft', 'open') AND number IN (${concerned}) ORDER BY number DESC`;
  if (requests.length === 0) return [];
  const personOf = await readPeople(
    db,
    requests.map(({ authorId }) => authorId),
  );
  return requests.map(({ number, title, state, authorId }) => ({
    number,
    title,
    isDraft: state === "draft",
    author: personOf(authorId),
  }));
}
