import type { getOverview as operation } from "../../api/operations/catalogue.ts";
import type { OutputOf } from "../../api/operations/define.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { summariseChanges, UNDER_WAY } from "../changes/list.ts";
import type { Actor, Registry } from "../context.ts";
import { readReleases } from "../releases/history.ts";
import { readPublished } from "../store/published.ts";
import { totalOf } from "./lint-debt.ts";
import { readServerContents, type ServerContent } from "./servers.ts";
import { readToolIndex } from "./tool-index.ts";

type Overview = OutputOf<typeof operation>;

const SHOWN = 20;

function lintDebtOf(contents: readonly ServerContent[]): Overview["lintDebt"] {
  const total = totalOf(contents.map(({ debt }) => debt));
  const servers = contents
    .map(({ name, debt }) => ({ server: name, ...debt.lint }))
    .filter(({ error, warning }) => error + warning > 0)
    .sort((left, right) => right.error - left.error || right.warning - left.warning);
  const rules = [...bucketsOf(total.rules, (rule) => rule)]
    .map(([rule, findings]) => ({ rule, count: findings.length }))
    .sort((left, right) => right.count - left.count);
  return { total: total.lint, servers, rules };
}

export async function getOverview(registry: Registry, actor: Actor): Promise<Overview> {
  const { client } = registry.db;
  const { tools } = await readToolIndex(registry);
  const servers = await readPublished(client, { kinds: ["server"] });
  const kinds = await client.subject.groupBy({
    by: ["kind"],
    where: { kind: { in: ["type", "toolset"] }, version: { not: null } },
    _count: true,
  });
  const countOf = (wanted: string): number =>
    kinds.find(({ kind }) => kind === wanted)?._count ?? 0;
  const open = await summariseChanges(registry, actor, { where: { state: "open" } });
  const mine = { state: UNDER_WAY, editorIds: { has: actor.id } };

  return {
    counts: {
      servers: servers.size,
      tools: tools.length,
      types: countOf("type"),
      toolsets: countOf("toolset"),
      openChanges: await client.changeRequest.count({ where: { state: UNDER_WAY } }),
    },
    waitingForMe: open.filter(({ waitsForMe }) => waitsForMe),
    readyToPublish: open.filter(
      ({ status, checks }) => status === "approved" && checks === "passed",
    ),
    mine: await summariseChanges(registry, actor, { where: mine, take: SHOWN }),
    lintDebt: lintDebtOf(await readServerContents(registry, servers.values())),
    sunsets: tools
      .flatMap(({ summary: { server, name }, sunset }) =>
        sunset ? [{ server, tool: name, sunset }] : [],
      )
      .sort((left, right) => left.sunset.localeCompare(right.sunset))
      .slice(0, SHOWN),
    recentReleases: await readReleases(client, { take: 8 }),
  };
}
