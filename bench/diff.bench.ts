// Times diffContracts on real edits, and diffToolLists on the largest real server: unchanged, and
// with a string parameter of every tool narrowed. Each figure is from the second of two passes.
import type { Contract } from "../lib/engine/contract/types.ts";
import { importContracts } from "../lib/engine/import/import.ts";
import { readJsonLines, realServers } from "../lib/testing/corpus.ts";
import { library } from "./built-library.ts";
import { dataPath, formatMilliseconds, median, millisecondsOf, report } from "./harness.ts";
import { narrow } from "./workloads.ts";

const { diffContracts, diffToolLists } = library;

async function warmTime(work: () => unknown): Promise<number> {
  await work();
  return millisecondsOf(work);
}

const edits = readJsonLines<{ before: Contract; after: Contract }>(
  dataPath("real-tools/history.jsonl"),
);
const times: number[] = [];
for (const { before, after } of edits)
  times.push(await warmTime(() => diffContracts(before, after)));

const [largest] = realServers().sort((left, right) => right.tools.length - left.tools.length);
const { contracts } = importContracts(largest?.text ?? "");
const [copy, edited] = [structuredClone(contracts), structuredClone(contracts).map(narrow)];
const server = `${contracts.length.toLocaleString("en-US")}-tool server`;

report("Diff", "", [
  { case: `${edits.length} real edits, median`, ours: formatMilliseconds(median(times)) },
  { case: "The slowest of them", ours: formatMilliseconds(Math.max(...times)), goal: "under 1 s" },
  {
    case: `${server}, unchanged`,
    ours: formatMilliseconds(await warmTime(() => diffToolLists(contracts, copy))),
  },
  {
    case: `${server}, every tool narrowed`,
    ours: formatMilliseconds(await warmTime(() => diffToolLists(contracts, edited))),
  },
]);
