import type * as operations from "../../api/operations/catalogue.ts";
import type { ServerSummary } from "../../api/operations/catalogue.ts";
import type { OutputOf } from "../../api/operations/define.ts";
import { subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import type { ServerSettings } from "../../engine/contract/types.ts";
import { lintServer } from "../../engine/lint/server.ts";
import type { Finding } from "../../engine/lint/types.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import { readPendingChanges } from "../changes/list.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { currentSettings } from "../settings/settings.ts";
import { type PublishedVersion, readOnePublished, readPublished } from "../store/published.ts";
import { readServedReleases } from "../store/served.ts";
import { debtOf, type LintDebt, totalOf } from "./lint-debt.ts";
import { readToolIndex } from "./tool-index.ts";

/** They follow the server's settings and size of the moment, so no version records them. */
export function findingsAboutServer(
  registry: Registry,
  server: ServerSettings,
  toolCount: number,
): Finding[] {
  return lintServer({ server, toolCount, severities: currentSettings(registry).lintSeverities });
}

export interface ServerContent {
  name: string;
  settings: ServerSettings;
  toolCount: number;
  /** Its tools' findings, and once each those about the server itself. */
  debt: LintDebt;
}

export async function readServerContents(
  registry: Registry,
  servers: Iterable<PublishedVersion>,
): Promise<ServerContent[]> {
  const { byServer } = await readToolIndex(registry);
  return Array.from(servers, ({ key, document }) => {
    const { name } = subjectOfKey(key);
    const settings = JSON.parse(document);
    const tools = byServer.get(name) ?? [];
    const own = debtOf(findingsAboutServer(registry, settings, tools.length));
    const debt = totalOf([own, ...tools.map((tool) => tool.debt)]);
    return { name, settings, toolCount: tools.length, debt };
  });
}

async function summariseServers(
  registry: Registry,
  servers: PublishedVersion[],
): Promise<ServerSummary[]> {
  const contents = await readServerContents(registry, servers);
  const releasesOf = await readServedReleases(
    registry.db.client,
    contents.map(({ name }) => name),
    currentSettings(registry).environments,
  );
  return contents.map(({ debt, ...server }) => ({
    ...server,
    lint: debt.lint,
    environments: releasesOf(server.name),
  }));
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
