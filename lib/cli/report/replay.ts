import { bucketsOf } from "../../engine/json/buckets.ts";
import { countOf } from "../../engine/text/phrases.ts";
import type { Violation } from "../../engine/validate/types.ts";
import { printLine, styled } from "../output.ts";

/** What became of one recorded call, or of a line that could not be read. */
export interface Replayed {
  file: string;
  line: number;
  tool?: string;
  passed: boolean;
  message?: string;
  violations: Violation[];
}

const MOST_FAILURES_SHOWN = 50;
const MOST_MISTAKES_SHOWN = 10;

export function printReplay(calls: readonly Replayed[]): void {
  const failures = calls.filter(({ passed }) => !passed);
  for (const { file, line, tool, message } of failures.slice(0, MOST_FAILURES_SHOWN)) {
    printLine(styled("red", "fail "), `${file}:${line}${tool ? ` ${tool}` : ""}: ${message}`);
  }
  if (failures.length > MOST_FAILURES_SHOWN) {
    printLine(
      `…and ${countOf(failures.length - MOST_FAILURES_SHOWN, "more failure")}; --json lists them all.`,
    );
  }

  // A mistake that models keep making points at the contract, not at the model.
  const mistakes = failures.flatMap(({ tool, violations }) =>
    violations.map(
      ({ pointer, code }) =>
        `${tool} ${pointer.replace(/\/\d+(?=\/|$)/g, "/*") || "(root)"} ${code}`,
    ),
  );
  const repeated = [...bucketsOf(mistakes, (mistake) => mistake)]
    .filter(([, each]) => each.length > 1)
    .sort(([, left], [, right]) => right.length - left.length)
    .slice(0, MOST_MISTAKES_SHOWN);
  if (repeated.length > 0) printLine(styled("bold", "Repeated mistakes"));
  for (const [mistake, { length }] of repeated) printLine(`  ${length} × ${mistake}`);
}
