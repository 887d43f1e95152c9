import path from "node:path";

export interface Row {
  case: string;
  /** Figures carry their unit, such as "1.2 ms". */
  ours: string;
  baseline?: string;
  ratio?: number;
  goal?: string;
}

/** Prints one Markdown table, in the form that docs/performance.md uses. */
export function report(title: string, baselineName: string, rows: Row[]): void {
  const lines = rows.map((row) =>
    [row.case, row.ours, row.baseline ?? "", row.ratio?.toFixed(2) ?? "", row.goal ?? ""].join(
      " | ",
    ),
  );
  const header = `Case | Toolcharter | ${baselineName} | Ratio | Goal`;
  const table = [header, "--- | --- | --- | --- | ---", ...lines].map((line) => `| ${line} |`);
  console.log(`\n### ${title}\n\n${table.join("\n")}`);
}

export function percentile(samples: readonly number[], fraction: number): number {
  const sorted = samples.toSorted((left, right) => left - right);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))] ?? Number.NaN;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

export function formatMilliseconds(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  if (milliseconds >= 1) return `${Number(milliseconds.toPrecision(3))} ms`;
  return `${Number((milliseconds * 1000).toPrecision(3))} µs`;
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A file of the third-party data, which the benchmarks need and this repository does not hold. */
export function dataPath(...segments: string[]): string {
  const folder = process.env.TOOLCHARTER_TEST_DATA;
  if (!folder) throw new Error("Set TOOLCHARTER_TEST_DATA to the folder of third-party data.");
  return path.resolve(folder, ...segments);
}
