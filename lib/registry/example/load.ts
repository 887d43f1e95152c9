import type { OutputOf } from "../../api/operations/define.ts";
import type { loadExample as operation } from "../../api/operations/workspace.ts";
import { createChange } from "../changes/create.ts";
import { publishChange } from "../changes/publish.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict } from "../errors.ts";
import { readSettings } from "../settings/settings.ts";
import { latestRelease } from "../store/published.ts";
import { EXAMPLE_SERVERS, readStory, type Step } from "./story.ts";

/**
 * The example takes the same road as any change, in the admin's own name. So once approval is
 * needed, it arrives as one change request to review.
 */
export async function loadExample(
  registry: Registry,
  actor: Actor,
): Promise<OutputOf<typeof operation>> {
  const { client } = registry.db;
  const notEmpty = conflict("not-empty", "The example can be loaded only into an empty registry.");
  if ((await latestRelease(client)) > 0) throw notEmpty;
  const open = async (step: Step): Promise<number> => {
    const { changeRequest } = await createChange(registry, actor, { ...step, draft: false });
    if (changeRequest === null) throw notEmpty;
    return changeRequest;
  };

  const { releases, proposal, whole } = readStory();
  if ((await readSettings(client)).soloPublisherId !== actor.id) {
    return { servers: [], changeRequest: await open(whole) };
  }
  for (const step of releases) await publishChange(registry, actor, { number: await open(step) });
  return { servers: EXAMPLE_SERVERS, changeRequest: await open(proposal) };
}
