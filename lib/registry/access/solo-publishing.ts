import type { Transaction } from "../../db/database.ts";
import { announce } from "../../db/events.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor } from "../context.ts";
import { readSettings, SETTINGS_CHANGED, SETTINGS_ROW } from "../settings/settings.ts";
import { roleAllows } from "./roles.ts";

async function setSoloPublisher(tx: Transaction, soloPublisherId: string | null): Promise<void> {
  await tx.settings.update({ where: SETTINGS_ROW, data: { soloPublisherId } });
  announce(tx, SETTINGS_CHANGED, null);
}

/** Only setup and the command on the registry's machine call this. No API operation may. */
export async function startSoloPublishing(
  tx: Transaction,
  admin: Actor,
  reason: string,
): Promise<void> {
  await setSoloPublisher(tx, admin.id);
  await recordAudit(tx, "system", {
    action: "solo-publishing.started",
    subject: `member:${admin.email}`,
    summary: `${admin.email} may publish alone until another member who may approve joins`,
    details: { reason },
  });
}

/** Call it whenever a member joins, leaves or changes role. */
export async function reviewSoloPublishing(
  tx: Transaction,
  member: { id: string; email: string; role: string; removedAt: Date | null },
): Promise<void> {
  const { soloPublisherId } = await readSettings(tx);
  if (soloPublisherId === null) return;
  const isSoloPublisher = member.id === soloPublisherId;
  const ends = isSoloPublisher
    ? member.removedAt !== null || member.role !== "admin"
    : member.removedAt === null && roleAllows(member.role, "changes:review");
  if (!ends) return;

  await setSoloPublisher(tx, null);
  await recordAudit(tx, "system", {
    action: "solo-publishing.ended",
    subject: `member:${member.email}`,
    summary: `Every change now needs approval, since ${member.email} ${isSoloPublisher ? "is no longer an admin" : "may approve"}`,
  });
}
