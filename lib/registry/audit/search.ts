import type { AuditEvent, AuditFilter } from "../../api/operations/audit.ts";
import type { Queryable } from "../../db/database.ts";
import type { AuditEvent as AuditRow, Prisma } from "../../db/generated/client.ts";

const SEARCHED_COLUMNS = ["summary", "subject", "action", "actorName", "actorEmail", "details"];

/** Prisma hands `%` and `_` to LIKE as wildcards. */
function literally(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}

function conditionsOf({
  query = "",
  action,
  actor,
  subject,
  from,
  to,
}: AuditFilter): Prisma.AuditEventWhereInput[] {
  const words = query.split(/\s+/).filter(Boolean);
  const conditions: Prisma.AuditEventWhereInput[] = words.map((word) => ({
    OR: SEARCHED_COLUMNS.map((column) => ({
      [column]: { contains: literally(word), mode: "insensitive" },
    })),
  }));
  if (action)
    conditions.push({ OR: [{ action }, { action: { startsWith: `${literally(action)}.` } }] });
  if (actor) conditions.push({ actorEmail: actor.toLowerCase() });
  if (subject) conditions.push({ subject });
  if (from) conditions.push({ at: { gte: new Date(from) } });
  if (to) conditions.push({ at: { lte: new Date(to.includes("T") ? to : `${to}T23:59:59.999Z`) } });
  return conditions;
}

function toEvent({ id, at, action, subject, summary, ...row }: AuditRow): AuditEvent {
  const actor =
    row.actorId === null
      ? null
      : { id: row.actorId, name: row.actorName ?? "", email: row.actorEmail ?? "" };
  return {
    id,
    at: at.toISOString(),
    action,
    subject,
    summary,
    actor,
    token: row.tokenName,
    details: JSON.parse(row.details),
  };
}

export async function searchAudit(
  db: Queryable,
  { limit, cursor, ...filter }: AuditFilter & { limit: number; cursor?: string },
): Promise<{ events: AuditEvent[]; nextCursor: string | null }> {
  const rows = await db.auditEvent.findMany({
    where: { AND: conditionsOf(filter), ...(cursor && { id: { lt: cursor } }) },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const events = rows.slice(0, limit).map(toEvent);
  return { events, nextCursor: rows.length > limit ? (events.at(-1)?.id ?? null) : null };
}
