// Large changes, on the built server. One client reads GitHub's manifest, request after request,
// for three idle seconds and then for as long as `push` and `publish` take on the 1,006-tool server.
// Then 500 of those tools gain a shared type, which is narrowed: that is timed from opening the
// request until its checks are done, each dependent with a witness.
import { readFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { setTimeout } from "node:timers/promises";
import type { Edit } from "../lib/api/operations/change-shapes.ts";
import { createChange, getChange } from "../lib/api/operations/changes.ts";
import { importContracts } from "../lib/engine/import/import.ts";
import { withValueAt } from "../lib/engine/json/pointer.ts";
import type { JsonValue } from "../lib/engine/json/value.ts";
import { formatMilliseconds, millisecondsOf, percentile, report } from "./harness.ts";
import { DATABASE, LARGE_SERVER, realServerFile, startBuiltRegistry } from "./registry/process.ts";

const DEPENDENTS = 500;
const TEAMS = 10;

const registry = await startBuiltRegistry();
const agent = new Agent({ keepAlive: true });

function readManifest(): Promise<unknown> {
  const headers = { authorization: `Bearer ${registry.admin.token}` };
  return new Promise((resolve, reject) => {
    get(`${registry.url}/api/v1/manifests/github`, { agent, headers }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`A read got ${response.statusCode}.`));
      response.resume().on("end", resolve);
    }).on("error", reject);
  });
}

async function readTimesDuring(work: Promise<unknown>): Promise<number[]> {
  let isDone = false;
  const finished = work.finally(() => {
    isDone = true;
  });
  const times: number[] = [];
  while (!isDone) times.push(await millisecondsOf(readManifest));
  await finished;
  return times;
}

async function pushAndPublish(server: string): Promise<void> {
  const { changeRequest } = await registry.run(
    "push",
    realServerFile(LARGE_SERVER),
    "--server",
    server,
  );
  await registry.run("publish", String(changeRequest));
}

function money(maximum: number): Edit {
  const properties = {
    amount: { type: "number", minimum: 0, maximum },
    currency: { enum: ["EUR", "USD"] },
  };
  return {
    kind: "type",
    name: "Money",
    document: { type: "object", properties, required: ["amount", "currency"] },
  };
}

async function timeTypeChange(): Promise<number> {
  const { contracts } = importContracts(readFileSync(realServerFile(LARGE_SERVER), "utf8"));
  const users = contracts.slice(0, DEPENDENTS).map(
    (contract, index): Edit => ({
      kind: "tool",
      server: `team-${index % TEAMS}`,
      name: contract.name,
      document: withValueAt(contract as JsonValue, "/inputSchema/properties/budget", {
        $ref: "shared#/$defs/Money",
      }),
    }),
  );
  await registry.publish([money(1000), ...users]);
  return millisecondsOf(async () => {
    const { changeRequest } = await registry.admin.call(createChange, { edits: [money(100)] });
    const { items } = await registry.admin.call(getChange, {
      number: changeRequest as number,
      wait: 60,
    });
    const broken = items.filter(
      ({ kind, changes }) => kind === "tool" && changes[0]?.witness !== undefined,
    );
    if (broken.length !== DEPENDENTS)
      throw new Error(`Only ${broken.length} dependents have a witness.`);
  });
}

await registry.importAndPublish("github", realServerFile("github"));
await readTimesDuring(setTimeout(1000));
const idle = await readTimesDuring(setTimeout(3000));
const busy = await readTimesDuring(pushAndPublish("under-load"));
const importTime = await millisecondsOf(() => pushAndPublish("alone"));
const typeTime = await timeTypeChange();

const readRow = (name: string, fraction: number, goal?: string) => ({
  case: `Manifest reads during the import, ${name}`,
  ours: formatMilliseconds(percentile(busy, fraction)),
  baseline: formatMilliseconds(percentile(idle, fraction)),
  ratio: percentile(busy, fraction) / percentile(idle, fraction),
  goal,
});
report(`Large changes, on ${DATABASE}`, "Idle", [
  {
    case: "Push and publish 1,006 tools",
    ours: formatMilliseconds(importTime),
    goal: "about 10 s",
  },
  {
    case: `Check a type with ${DEPENDENTS} dependents`,
    ours: formatMilliseconds(typeTime),
    goal: "about 5 s",
  },
  readRow("99th percentile", 0.99, "≤ 5 on PostgreSQL"),
  readRow("slowest", 1),
]);
agent.destroy();
await registry.stop();
