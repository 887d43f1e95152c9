import { describe, it } from "vitest";

/**
 * The tests of one row of docs/limits.md, named "Section / What" as the row is. They try an input
 * just below the limit and one just above. vitest.config.ts caps their memory and time.
 */
export function describeLimit(row: string, tests: () => void): void {
  describe(`The limit on ${row}`, tests);
}

/** For a limit that takes minutes or gigabytes to reach. `npm run test:long` runs these too. */
export const itAtLength = it.runIf(process.env.TOOLCHARTER_TEST_LONG === "1");
