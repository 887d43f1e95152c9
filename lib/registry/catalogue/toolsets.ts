import type { OutputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/toolsets.ts";
import { subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import { readPendingChanges } from "../changes/list.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { currentSettings } from "../settings/settings.ts";
import { type PublishedVersion, readOnePublished, readPublished } from "../store/published.ts";
import { readServedReleases } from "../store/served.ts";
import { readHistory } from "./history.ts";
import { byName } from "./servers.ts";
import { readToolIndex } from "./tool-index.ts";

type ToolsetList = OutputOf<typeof operations.listToolsets>;
type ToolsetSummary = ToolsetList["toolsets"][number];

async function summariseToolsets(
  registry: Registry,
  toolsets: PublishedVersion[],
): Promise<ToolsetSummary[]> {
  const names = toolsets.map(({ key }) => subjectOfKey(key).name);
  const { environments } = currentSettings(registry);
  const releasesOf = await readServedReleases(registry.db.client, names, environments);
  return toolsets.map(({ key, version, document }) => {
    const { name } = subjectOfKey(key);
    return { name, version, definition: JSON.parse(document), environments: releasesOf(name) };
  });
}

export async function listToolsets(registry: Registry): Promise<ToolsetList> {
  const published = await readPublished(registry.db.client, { kinds: ["toolset"] });
  return { toolsets: (await summariseToolsets(registry, [...published.values()])).sort(byName) };
}

export async function getToolset(
  registry: Registry,
  _actor: Actor,
  { name }: { name: string },
): Promise<OutputOf<typeof operations.getToolset>> {
  const { client } = registry.db;
  const key = subjectKey({ kind: "toolset", name });
  const published = await readOnePublished(client, key);
  if (!published) throw notFound(`No toolset named ${excerptOf(name)} is published.`);
  const [summary] = (await summariseToolsets(registry, [published])) as [ToolsetSummary];
  const index = await readToolIndex(registry);
  return {
    ...summary,
    baseline: published.baseline,
    members: summary.definition.tools.map((member) => {
      const tool = index.get(
        subjectKey({ kind: "tool", server: member.server, name: member.tool }),
      );
      return {
        ...member,
        version: tool?.summary.version ?? null,
        description: tool?.summary.description ?? "",
      };
    }),
    history: await readHistory(client, key),
    pendingChanges: await readPendingChanges(client, { key }),
  };
}
