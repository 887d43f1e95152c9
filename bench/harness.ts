import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export interface Row {
  case: string;
  /** Figures carry their unit, such as "1.2 ms". */
  ours: string;
  baseline?: string;
  ratio?: number;
  goal?: string;
}

/** In Markdown, as docs/performance.md has them. */
function printTable(title: string, header: string[], rows: string[][]): void {
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

export function report(title: string, baselineName: string, rows: Row[]): void {
  printTable(
    title,
    ["Case", "Toolcharter", baselineName, "Ratio", "Goal"],
    rows.map((row) => [
      row.case,
      row.ours,
      row.baseline ?? "",
      row.ratio?.toFixed(2) ?? "",
      row.goal ?? "",
    ]),
  );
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

/** Times work by name. Work that is timed more than once counts with its median. */
export class Timings {
  readonly #samples = new Map<string, number[]>();

  async time<Result>(name: string, work: () => Result): Promise<Awaited<Result>> {
    const start = performance.now();
    const result = await work();
    this.#samples.set(name, [...(this.#samples.get(name) ?? []), performance.now() - start]);
    return result;
  }

  get names(): string[] {
    return [...this.#samples.keys()];
  }

  medianOf(name: string): number {
    return median(this.#samples.get(name) ?? []);
  }
}

/** Prints the same work on a small and a large input, with the slowest first. */
export function reportBySize(title: string, small: Timings, large: Timings): void {
  const rows = large.names
    .toSorted((left, right) => large.medianOf(right) - large.medianOf(left))
    .map((name) => [
      name,
      ...[small, large].map((timings) => formatMilliseconds(timings.medianOf(name))),
    ]);
  printTable(title, ["Case", "Small", "Large"], rows);
}

/** It is removed when this process ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "toolcharter-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}
