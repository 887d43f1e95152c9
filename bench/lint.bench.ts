// Lints the 1,006-tool GitLab server with every rule, then ten renamed copies of it as one server.
// Both are timed after a first run, which is reported too. Start-up is the built command on one
// small contract against an empty Node process, in alternating runs; run `npm run build` first.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Contract } from "../lib/engine/contract/types.ts";
import { lintContracts } from "../lib/engine/lint/lint.ts";
import manifest from "../package.json" with { type: "json" };
import { dataPath, formatMilliseconds, median, millisecondsOf, report } from "./harness.ts";

const SERVER = dataPath("real-tools/servers/gitlab-individual.json");
const SMALL_FILE = "examples/workspace/bank/transfer_funds_loose.json";
const START_UP_RUNS = 15;

const text = readFileSync(SERVER, "utf8");

function timeCopies(count: number): Promise<number> {
  const tools = Array.from({ length: count }, (_, copy): Contract[] =>
    JSON.parse(text).tools.map((tool: Contract) => ({
      ...tool,
      name: `${tool.name}_${"abcdefghij"[copy]}`,
    })),
  ).flat();
  return millisecondsOf(() => lintContracts(tools));
}

function timeNode(...words: string[]): Promise<number> {
  return millisecondsOf(() => {
    const { status, stdout, stderr } = spawnSync(process.execPath, words, { encoding: "utf8" });
    const hasRun = words[0] === "-e" ? status === 0 : / in [\d,]+ tools?\./.test(stdout);
    if (!hasRun) throw new Error(`node ${words.join(" ")} failed.\n${stderr}`);
  });
}

const first = await timeCopies(1);
const once = median([await timeCopies(1), await timeCopies(1), await timeCopies(1)]);
const tenfold = await timeCopies(10);
const command = await timeNode(manifest.bin.toolcharter, "lint", SERVER);
report("Lint", "1,006 tools", [
  { case: "1,006 tools, first run", ours: formatMilliseconds(first), goal: "about 2 s" },
  { case: "1,006 tools, whole command", ours: formatMilliseconds(command), goal: "about 2 s" },
  {
    case: "10,060 tools",
    ours: formatMilliseconds(tenfold),
    baseline: formatMilliseconds(once),
    ratio: tenfold / once,
    goal: "at most 12",
  },
]);

const empty: number[] = [];
const small: number[] = [];
for (let run = 0; run < START_UP_RUNS; run++) {
  empty.push(await timeNode("-e", ""));
  small.push(await timeNode(manifest.bin.toolcharter, "lint", SMALL_FILE));
}
report("Lint start-up", "Empty Node process", [
  {
    case: "One small contract",
    ours: formatMilliseconds(median(small)),
    baseline: formatMilliseconds(median(empty)),
    ratio: median(small) / median(empty),
    goal: "at most 5",
  },
]);
