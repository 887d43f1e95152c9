import type { Transaction } from "../../db/database.ts";
import type { ChangeRequest } from "../../db/generated/client.ts";
import type { Registry } from "../context.ts";
import { enqueueWebhook } from "../webhooks/outbox.ts";
import { readStanding } from "./standing.ts";

/**
 * Tells webhooks that an open request awaits review. Its checks must have finished, since they
 * find whose approval it needs. It is told again only when those owners change.
 */
export async function requestReview(
  tx: Transaction,
  { config }: Registry,
  request: ChangeRequest,
): Promise<void> {
  if (request.state !== "open") return;
  const { checks, reviews, personOf } = await readStanding(tx, request);
  if (checks.state.status !== "finished") return;
  const { verdict, servers, ownerGroups } = checks.state.summary;
  const owners = [...new Set(ownerGroups.flatMap((group) => group.owners))];
  const announcedOwners = JSON.stringify(owners);
  if (announcedOwners === request.announcedOwners) return;

  const { number, title, authorId } = request;
  const asked = reviews.requiredOwners.flatMap(({ eligible }) => eligible);
  await tx.changeRequest.update({ where: { number }, data: { announcedOwners } });
  await enqueueWebhook(tx, "review.requested", {
    changeRequest: number,
    title,
    url: `${config.publicUrl}/changes/${number}`,
    author: personOf(authorId).email,
    verdict,
    servers,
    owners,
    reviewers: [
      ...new Set((asked.length > 0 ? asked : reviews.eligible).map(({ email }) => email)),
    ],
  });
}
