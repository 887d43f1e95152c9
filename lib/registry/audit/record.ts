import type { Transaction } from "../../db/database.ts";
import type { Actor } from "../context.ts";

export interface AuditEntry {
  /** A family and what happened, such as "change.published". */
  action: string;
  /** A kind and a name, such as "change:12". */
  subject: string;
  summary: string;
  details?: object;
}

/** "system" is the registry itself, or a command on its machine. */
export type AuditActor = Pick<Actor, "id" | "name" | "email" | "token"> | "system";

/** Takes the transaction of the change, so that neither is ever committed without the other. */
export async function recordAudit(
  tx: Transaction,
  actor: AuditActor,
  entry: AuditEntry,
): Promise<void> {
  const member = actor === "system" ? undefined : actor;
  await tx.auditEvent.createMany({
    data: {
      action: entry.action,
      subject: entry.subject,
      summary: entry.summary,
      details: JSON.stringify(entry.details ?? {}),
      actorId: member?.id,
      actorName: member?.name,
      actorEmail: member?.email,
      tokenName: member?.token?.name,
    },
  });
}
