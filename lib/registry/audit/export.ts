import type { AUDIT_FORMATS, AuditEvent, AuditFilter } from "../../api/operations/audit.ts";
import type { Queryable } from "../../db/database.ts";
import { escapeInvisibleInJson, revealInvisible } from "../../engine/text/invisible.ts";
import { searchAudit } from "./search.ts";

const PAGE_SIZE = 500;

const CSV_COLUMNS: Record<string, (event: AuditEvent) => string> = {
  id: (event) => event.id,
  at: (event) => event.at,
  action: (event) => event.action,
  subject: (event) => event.subject,
  summary: (event) => event.summary,
  actor: (event) => event.actor?.email ?? "",
  token: (event) => event.token ?? "",
  details: (event) => escapeInvisibleInJson(JSON.stringify(event.details)),
};

function csvCell(text: string): string {
  // A spreadsheet would run a cell that starts like a formula.
  const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  return `"${revealInvisible(inert).replaceAll('"', '""')}"`;
}

function csvLine(event: AuditEvent): string {
  return `${Object.values(CSV_COLUMNS)
    .map((read) => csvCell(read(event)))
    .join(",")}\r\n`;
}

function jsonLine(event: AuditEvent): string {
  return `${escapeInvisibleInJson(JSON.stringify(event))}\n`;
}

/** Every matching event, a page at a time. */
export async function* exportAudit(
  db: Queryable,
  { format, ...filter }: AuditFilter & { format: (typeof AUDIT_FORMATS)[number] },
): AsyncGenerator<string> {
  let heading = format === "csv" ? `${Object.keys(CSV_COLUMNS).join(",")}\r\n` : "";
  let cursor: string | undefined;
  do {
    const page = await searchAudit(db, { ...filter, limit: PAGE_SIZE, cursor });
    yield heading + page.events.map(format === "csv" ? csvLine : jsonLine).join("");
    heading = "";
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}
