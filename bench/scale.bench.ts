// Two built servers side by side: one holds the 1,006-tool server, and the other ten copies of it.
// Each action goes to both in turn, through the API, and the medians are compared. Memory is the
// resident set of the larger one and its workers, pages included, after all that and then under reads.
import { getTool, searchTools } from "../lib/api/operations/catalogue.ts";
import { getManifest } from "../lib/api/operations/manifests.ts";
import type { JsonValue } from "../lib/engine/json/value.ts";
import { formatMilliseconds, median, millisecondsOf, type Row, report } from "./harness.ts";
import {
  type BuiltRegistry,
  DATABASE,
  LARGE_SERVER,
  realServerFile,
  startBuiltRegistry,
} from "./registry/process.ts";
import { throughputOf } from "./registry/wrk.ts";

const COPIES = 10;
const SERVER = "copy-0";
const QUERIES = [
  "merge request",
  "list",
  "create issue note",
  "project",
  "pipe",
  "deploy key",
  "zebra",
];

const [small, large] = [await startBuiltRegistry(), await startBuiltRegistry()];
const file = realServerFile(LARGE_SERVER);
const importCopy = (registry: BuiltRegistry, copy: number): Promise<number> =>
  millisecondsOf(() => registry.importAndPublish(`copy-${copy}`, file));

const firstImport = await importCopy(small, 0);
let lastImport = 0;
for (let copy = 0; copy < COPIES; copy++) lastImport = await importCopy(large, copy);
const megabytesAfterImports = large.residentMegabytes();

const { tools } = await small.admin.call(searchTools, { limit: 1000 });
const toolAt = (round: number) => ({
  server: SERVER,
  tool: tools[(round * 37) % tools.length]?.name as string,
});

function compared(name: string, [atLarge = 0, atSmall = 0]: number[], goal: string): Row {
  return {
    case: name,
    ours: formatMilliseconds(atLarge),
    baseline: formatMilliseconds(atSmall),
    ratio: atLarge / atSmall,
    goal,
  };
}

async function compare(
  name: string,
  rounds: number,
  act: (registry: BuiltRegistry, round: number) => Promise<unknown>,
): Promise<Row> {
  const sides = [large, small].map((registry) => ({ registry, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { registry, times } of sides)
      times.push(await millisecondsOf(() => act(registry, round)));
  }
  return compared(
    name,
    sides.map(({ times }) => median(times)),
    "≤ 1.5",
  );
}

const rows = [
  compared("Import and publish 1,006 tools", [lastImport, firstImport], "about 10 s"),
  await compare("Search", 210, ({ admin }, round) =>
    admin.call(searchTools, { q: QUERIES[round % QUERIES.length] }),
  ),
  await compare("Open a tool", 100, ({ admin }, round) => admin.call(getTool, toolAt(round))),
  await compare("Publish a one-tool change", 9, async (registry, round) => {
    const { contract } = await registry.admin.call(getTool, toolAt(round));
    const document = { ...contract, title: `Edit ${round}` } as JsonValue;
    await registry.publish([{ kind: "tool", server: SERVER, name: contract.name, document }]);
  }),
];

for (let copy = 0; copy < COPIES; copy++)
  await large.admin
    .send(getManifest, { name: `copy-${copy}` })
    .then((response) => response.arrayBuffer());
await large.admin.fetch("/sign-in").then((response) => response.text());
const headers = { authorization: `Bearer ${large.admin.token}` };
for (const name of ["Memory, after a round of reads", "Memory, after a second round"]) {
  for (const path of [`/api/v1/manifests/${SERVER}`, "/api/v1/tools?q=merge"])
    await throughputOf(large.url, { path, headers }, 2);
  rows.push({
    case: name,
    ours: `${Math.round(large.residentMegabytes())} MB`,
    goal: "< 500 MB on PostgreSQL",
  });
}
rows.push({
  case: "Memory, as the last import ends",
  ours: `${Math.round(megabytesAfterImports)} MB`,
});
report(`10,000 tools, on ${DATABASE}`, "1,000 tools", rows);
await Promise.all([small.stop(), large.stop()]);
