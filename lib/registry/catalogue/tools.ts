import type * as operations from "../../api/operations/catalogue.ts";
import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import { subjectKey } from "../../engine/contract/subject.ts";
import type { Contract } from "../../engine/contract/types.ts";
import type { ContractDiff } from "../../engine/diff/types.ts";
import { readPendingChanges } from "../changes/list.ts";
import type { Actor, Registry } from "../context.ts";
import { toolsetsHolding } from "../releases/write.ts";
import { currentSettings } from "../settings/settings.ts";
import { readServerSettings } from "../store/published.ts";
import { readServed } from "../store/served.ts";
import { pinnedVersions, readVersions, readWithTypes } from "../store/versions.ts";
import { runTask } from "../worker/pool.ts";
import { findVersion } from "./history.ts";
import { findingsAboutServer } from "./servers.ts";
import { readToolIndex } from "./tool-index.ts";

export async function searchTools(
  registry: Registry,
  _actor: Actor,
  {
    q = "",
    server,
    type,
    effect,
    deprecated,
    lint,
    limit,
    offset,
  }: ParsedInputOf<typeof operations.searchTools>,
): Promise<OutputOf<typeof operations.searchTools>> {
  const matches = (await readToolIndex(registry))
    .search(q)
    .filter(
      ({ summary }) =>
        (server === undefined || summary.server === server) &&
        (type === undefined || summary.types.includes(type)) &&
        (effect === undefined || summary.effect === effect) &&
        (deprecated === undefined || summary.isDeprecated === deprecated) &&
        (lint === undefined || summary.lint[lint] > 0),
    );
  const tools = matches.slice(offset, offset + limit).map(({ summary }) => summary);
  return { total: matches.length, tools };
}

export async function getTool(
  registry: Registry,
  _actor: Actor,
  { server, tool: name, version }: ParsedInputOf<typeof operations.getTool>,
): Promise<OutputOf<typeof operations.getTool>> {
  const { client } = registry.db;
  const { environments } = currentSettings(registry);
  const key = subjectKey({ kind: "tool", server, name });
  const { summary, stored, history, currentVersion } = await findVersion(client, key, version);
  const { document, shared } = await readWithTypes(client, stored);
  const served = environments.map(async (environment) => ({
    environment,
    version: (await readServed(client, environment, { keys: [key] })).get(key)?.version ?? null,
  }));
  const settings = await readServerSettings(client, server);
  const toolCount = await client.subject.count({
    where: { manifest: server, kind: "tool", version: { not: null } },
  });
  const aboutServer = findingsAboutServer(registry, settings, toolCount);
  return {
    served: await Promise.all(served),
    ...summary,
    server,
    name,
    contract: document as Contract,
    baseline: stored.baseline,
    shared,
    settings,
    findings: [
      ...JSON.parse(stored.findings ?? "[]"),
      ...aboutServer.map((finding) => ({ ...finding, tool: name })),
    ],
    currentVersion,
    history,
    toolsets: await toolsetsHolding(client, environments[0] as string, [key]),
    pendingChanges: await readPendingChanges(client, { key }),
  };
}

export async function compareVersions(
  registry: Registry,
  _actor: Actor,
  { key, from, to }: ParsedInputOf<typeof operations.compareVersions>,
): Promise<OutputOf<typeof operations.compareVersions>> {
  const { client } = registry.db;
  const { stored: before } = await findVersion(client, key, from);
  const { stored: after } = await findVersion(client, key, to);
  const types = await readVersions(client, pinnedVersions([before, after]));
  const [diff] = await runTask(registry, "compareAll", { pairs: [{ key, before, after }], types });
  return {
    ...(JSON.parse(diff as string) as ContractDiff),
    before: { version: before.version, ...(await readWithTypes(client, before)) },
    after: { version: after.version, ...(await readWithTypes(client, after)) },
  };
}
