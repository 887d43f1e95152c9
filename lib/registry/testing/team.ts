import { beforeAll } from "vitest";
import { createChange, getChange, publishChange } from "../../api/operations/changes.ts";
import { getManifest } from "../../api/operations/manifests.ts";
import { submitReview } from "../../api/operations/reviews.ts";
import { updateSettings } from "../../api/operations/settings.ts";
import { sharedRegistry } from "../../api/testing/registry.ts";
import { CONTRACT_META_KEY } from "../../engine/manifest/manifest.ts";

/** A contract with one bounded parameter, or with the given ones. */
export function contract(name: string, properties: object = { limit: upTo(100) }, rest = {}) {
  const inputSchema = { type: "object", properties, additionalProperties: false };
  return { name, description: `Runs ${name}.`, inputSchema, ...rest };
}

export const upTo = (maximum: number) => ({ type: "integer", minimum: 1, maximum });
export const ref = (type: string) => ({ $ref: `shared#/$defs/${type}` });

export const tool = (server: string, document, rest = {}) =>
  ({ kind: "tool", server, name: document.name, document, ...rest }) as const;
export const removal = (server: string, name: string) =>
  ({ kind: "tool", server, name, document: null }) as const;
export const edit = (kind, name: string, document) => ({ kind, name, document });

export const metaOf = (served) => served._meta[CONTRACT_META_KEY];
export const codesOf = ({ blockers }) => blockers.map(({ code }) => code);

/** A registry for one file, with an author and two reviewers. Tests keep to servers of their own. */
export function sharedTeam(settings?: object) {
  const site = sharedRegistry();
  const team = Object.assign(site, {
    async propose(edits, rest = {}) {
      return (await team.author.call(createChange, { edits, ...rest })).changeRequest;
    },
    checked: (number: number) => team.author.call(getChange, { number, wait: 60 }),
    approve: (number: number, reviewer = team.reviewer) =>
      reviewer.call(submitReview, { number, decision: "approve" }),
    publish: (number: number, acceptBreaking?: string) =>
      team.author.call(publishChange, { number, acceptBreaking }),
    blocked: (number: number) => team.author.refusal(publishChange, { number }),
    /** Takes edits all the way, and returns the release's number. */
    async release(edits, rest = {}) {
      const number = await team.propose(edits, rest);
      await team.approve(number);
      return (await team.publish(number, "Agreed with the callers.")).release;
    },
    manifest: (name: string, rest = {}) => team.admin.call(getManifest, { name, ...rest }),
    /** Changes settings while `work` runs. */
    async withSettings(changed: object, usual: object, work: () => Promise<void>) {
      await team.admin.call(updateSettings, changed);
      await work().finally(() => team.admin.call(updateSettings, usual));
    },
  });
  beforeAll(async () => {
    team.author = await site.addMember("author");
    team.reviewer = await site.addMember("reviewer");
    team.second = await site.addMember("reviewer", "second");
    if (settings) await site.admin.call(updateSettings, settings);
  });
  return team;
}
