// Lints the 1,006-tool GitLab server with every rule, then ten renamed copies of it as one server.
// Both are timed after a first run, which is reported too. The command is timed three times.
import { readFileSync } from "node:fs";
import type { Contract } from "../lib/engine/contract/types.ts";
import { library } from "./built-library.ts";
import { CLI, runNode } from "./command.ts";
import { dataPath, formatMilliseconds, median, millisecondsOf, report } from "./harness.ts";

const { lintContracts } = library;

const SERVER = dataPath("real-tools/servers/gitlab-individual.json");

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

function timeCommand(): Promise<number> {
  return millisecondsOf(() => runNode([CLI, "lint", SERVER]));
}

const first = await timeCopies(1);
const once = median([await timeCopies(1), await timeCopies(1), await timeCopies(1)]);
const tenfold = await timeCopies(10);
const command = median([await timeCommand(), await timeCommand(), await timeCommand()]);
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
