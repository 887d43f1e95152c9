// Every command that works on files, as a whole process. First on one small contract, taking turns
// with an empty Node process; then on the small and the large workload, three times each.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { serveTools } from "../e2e/support/live-server.ts";
import { CLI, runNode } from "./command.ts";
import { formatMilliseconds, report, reportBySize, Timings, temporaryFolder } from "./harness.ts";
import { largeWorkload, smallWorkload, type Workload } from "./workloads.ts";

const START_UP_ROUNDS = 15;
const ROUNDS = 3;
const CALLS_FOR_EACH_TOOL = 10;
const EMPTY_NODE = "An empty Node process";

/** Writes the files that the commands below name. */
function folderOf({ contracts, narrowed, openApi }: Workload): string {
  const folder = temporaryFolder();
  const calls = contracts.flatMap(({ name, examples }) =>
    Array(CALLS_FOR_EACH_TOOL).fill(
      JSON.stringify({ tool: name, arguments: examples?.[0]?.arguments ?? {} }),
    ),
  );
  const files = {
    "tools.json": JSON.stringify({ tools: contracts }, null, 2),
    "narrowed.json": JSON.stringify({ tools: narrowed }, null, 2),
    "openapi.json": openApi,
    "calls.jsonl": calls.join("\n"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  return folder;
}

function readingCommands({ contracts }: Workload): Record<string, string[]> {
  return {
    import: ["import", "tools.json"],
    lint: ["lint", "tools.json"],
    diff: ["diff", "tools.json", "narrowed.json"],
    validate: ["validate", "tools.json", "{}", "--tool", contracts[0]?.name ?? ""],
    test: ["test", "tools.json"],
    select: ["select", "tools.json", "--lexical"],
    export: ["export", "tools.json", "--target", "openai-responses", "--strict"],
  };
}

async function reportStartUp({ contracts, narrowed, openApi }: Workload): Promise<void> {
  const oneTool = { contracts: contracts.slice(0, 1), narrowed: narrowed.slice(0, 1), openApi };
  const cwd = folderOf(oneTool);
  const commands = Object.entries(readingCommands(oneTool));
  const timings = new Timings();
  for (let round = 0; round < START_UP_ROUNDS; round++) {
    await timings.time(EMPTY_NODE, () => runNode(["-e", ""]));
    for (const [name, words] of commands)
      await timings.time(name, () => runNode([CLI, ...words], { cwd }));
  }
  const empty = timings.medianOf(EMPTY_NODE);
  report(
    "Commands on one small contract",
    EMPTY_NODE,
    commands.map(([name]) => ({
      case: name,
      ours: formatMilliseconds(timings.medianOf(name)),
      baseline: formatMilliseconds(empty),
      ratio: timings.medianOf(name) / empty,
      goal: name === "lint" || name === "diff" ? "≤ 5" : undefined,
    })),
  );
}

async function timeCommands(workload: Workload): Promise<Timings> {
  const cwd = folderOf(workload);
  const live = await serveTools(() => workload.contracts);
  const commands = Object.entries({
    ...readingCommands(workload),
    "import, OpenAPI": ["import", "openapi.json"],
    "import, a live server": ["import", live.href],
    "test --calls": ["test", "tools.json", "--calls", "calls.jsonl"],
    "import --out": ["import", "tools.json", "--out", "registry", "--force"],
    "lint --fix, on that folder": ["lint", "registry", "--fix"],
  });
  const timings = new Timings();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, words] of commands)
      await timings.time(name, () => runNode([CLI, ...words], { cwd }));
  }
  return timings;
}

const small = smallWorkload();
await reportStartUp(small);
reportBySize("Commands on files", await timeCommands(small), await timeCommands(largeWorkload()));
