import type * as operations from "../../api/operations/catalogue.ts";
import type { ServerSummary } from "../../api/operations/catalogue.ts";
import type { OutputOf } from "../../api/operations/define.ts";
import type { LintCounts } from "../../api/operations/registry-shapes.ts";
import { subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { LINT_SEVERITIES } from "../../engine/lint/types.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import { readPendingChanges } from "../changes/list.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { currentSettings } from "../settings/settings.ts";
import { type PublishedVersion, readOnePublished, readPublished } from "../store/published.ts";
import { readServedReleases } from "./history.ts";
import { noLint } from "./listing.ts";
import { type IndexedTool, readToolIndex } from "./tool-index.ts";

export function lintTotalOf(tools: readonly IndexedTool[]): LintCounts {
  const total = noLint();
  for (const { summary } of tools) {
    for (const severity of LINT_SEVERITIES) total[severity] += summary.lint[severity];
  }
  return total;
}

async function summariseServers(
  registry: Registry,
  servers: PublishedVersion[],
): Promise<ServerSummary[]> {
  const names = servers.map(({ key }) => subjectOfKey(key).name);
  const { environments } = currentSettings(registry);
  const releasesOf = await readServedReleases(registry.db.client, names, environments);
  const toolsByServer = bucketsOf(
    (await readToolIndex(registry)).tools,
    ({ summary }) => summary.server,
  );
  return servers.map(({ key, document }) => {
    const { name } = subjectOfKey(key);
    const tools = toolsByServer.get(name) ?? [];
    return {
      name,
      settings: JSON.parse(document),
      toolCount: tools.length,
      lint: lintTotalOf(tools),
      environments: releasesOf(name),
    };
  });
}

export function byName(left: { name: string }, right: { name: string }): number {
  return left.name.localeCompare(right.name, "en");
}

export async function listServers(registry: Registry): Promise<{ servers: ServerSummary[] }> {
  const published = await readPublished(registry.db.client, { kinds: ["server"] });
  return { servers: (await summariseServers(registry, [...published.values()])).sort(byName) };
}

export async function getServer(
  registry: Registry,
  _actor: Actor,
  { server: name }: { server: string },
): Promise<OutputOf<typeof operations.getServer>> {
  const { client } = registry.db;
  const published = await readOnePublished(client, subjectKey({ kind: "server", name }));
  if (!published) throw notFound(`No server named ${excerptOf(name)} is published.`);
  const [summary] = await summariseServers(registry, [published]);
  return {
    ...(summary as ServerSummary),
    baseline: published.baseline,
    pendingChanges: await readPendingChanges(client, { manifest: name }),
  };
}
