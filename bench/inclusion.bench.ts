/**
 * `checkInclusion` beside jsoncompat on the 120 model-labelled pairs, in one process.
 *
 * Both start from JSON text, so each parses both schemas on every call, and nothing is kept from
 * one call to the next. They take turns at the whole set; a pair's time is the median of its rounds
 * after a warm-up. Ours includes building the witness and having the validator confirm it.
 *
 * The large and hostile pairs of the tests also run once each, for the worst time and memory.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { check_compat, initSync } from "jsoncompat";
import { HOSTILE_PAIRS } from "../lib/engine/inclusion/testing/hostile-pairs.ts";
import { LARGE_PAIRS } from "../lib/engine/inclusion/testing/large-pairs.ts";
import type { Schema } from "../lib/engine/schema/types.ts";
import { readJsonLines, SCHEMA_PAIRS_FILE } from "../lib/testing/corpus.ts";
import { library } from "./built-library.ts";
import { formatMilliseconds, median, percentile, type Row, report } from "./harness.ts";

const { checkInclusion } = library;

const WARM_UP_ROUNDS = 1;
const ROUNDS = 3;

/** Whether the change is compatible, or undefined where the checker gives no answer. */
type Checker = (before: string, after: string) => boolean | undefined;

const ours: Checker = (before, after) => {
  const { verdict } = checkInclusion(JSON.parse(before), JSON.parse(after));
  return verdict === "unknown" ? undefined : verdict === "included";
};

const theirs: Checker = (before, after) => {
  try {
    return check_compat(after, before, "serializer");
  } catch {
    return undefined;
  }
};

function timed<Result>(work: () => Result): { result: Result; milliseconds: number } {
  const start = performance.now();
  const result = work();
  return { result, milliseconds: performance.now() - start };
}

function labelledRows(): Row[] {
  const pairs = readJsonLines<{ old: Schema; new: Schema; label: string }>(SCHEMA_PAIRS_FILE);
  const texts = pairs.map((pair) => [JSON.stringify(pair.old), JSON.stringify(pair.new)] as const);
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () =>
    [ours, theirs].map((check) => texts.map((pair) => timed(() => check(...pair)))),
  ).slice(WARM_UP_ROUNDS);

  const summaryOf = (side: 0 | 1) => {
    const runs = pairs.map(({ label }, index) => ({
      isCompatible: label === "compatible",
      answer: rounds[0]?.[side]?.[index]?.result,
      time: median(rounds.flatMap((round) => round[side]?.[index]?.milliseconds ?? [])),
    }));
    return {
      times: runs.map(({ time }) => time),
      right: runs.filter(({ answer, isCompatible }) => answer === isCompatible).length,
      wronglySafe: runs.filter(({ answer, isCompatible }) => answer && !isCompatible).length,
    };
  };
  const [own, other] = [summaryOf(0), summaryOf(1)];
  const timeRow = (name: string, fraction: number, goal?: string): Row => {
    const [mine, baseline] = [percentile(own.times, fraction), percentile(other.times, fraction)];
    const figures = { ours: formatMilliseconds(mine), baseline: formatMilliseconds(baseline) };
    return { case: name, ...figures, ratio: baseline / mine, goal };
  };
  return [
    {
      case: `Right, of ${pairs.length}`,
      ours: `${own.right}`,
      baseline: `${other.right}`,
      goal: "all",
    },
    {
      case: "Wrongly safe",
      ours: `${own.wronglySafe}`,
      baseline: `${other.wronglySafe}`,
      goal: "0",
    },
    timeRow("Median pair (times faster)", 0.5, "≥ 2"),
    timeRow("Slowest pair (times faster)", 1),
  ];
}

function slowestRow(kind: string, pairs: { name: string; a: Schema; b: Schema }[]): Row {
  const runs = pairs.map(({ name, a, b }) => ({ name, ...timed(() => checkInclusion(a, b)) }));
  const slowest = runs.reduce((worst, run) =>
    run.milliseconds > worst.milliseconds ? run : worst,
  );
  const name = `Slowest of ${pairs.length} ${kind} pairs: ${slowest.name}`;
  return { case: name, ours: formatMilliseconds(slowest.milliseconds), goal: "< 1 s" };
}

const wasm = createRequire(import.meta.url).resolve("jsoncompat/jsoncompat_wasm_bg.wasm");
initSync({ module: readFileSync(wasm) });

// First, so that the peak holds none of jsoncompat's memory.
const worstCases = [slowestRow("large", LARGE_PAIRS), slowestRow("hostile", HOSTILE_PAIRS)];
const peak = `${Math.round(process.resourceUsage().maxRSS / 1024)} MB`;

report("Schema inclusion", "jsoncompat", [
  ...labelledRows(),
  ...worstCases,
  { case: "Peak memory over all of those, in one process", ours: peak, goal: "< 512 MB" },
]);
