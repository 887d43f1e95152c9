import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

const CHURN = `
  import { getHeapSpaceStatistics } from "node:v8";
  import { keepHeapSmall } from "${new URL("./heap.ts", import.meta.url)}";
  keepHeapSmall();
  const inFlight = [];
  for (let count = 0; count < 500_000; count++) {
    inFlight[count % 20_000] = new Array(50).fill(count);
    if (count % 1000 === 0) await new Promise(setImmediate);
  }
  console.log(getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_size);
`;

test("under load the young generation stays small, even with Node 24's ceiling", () => {
  const words = ["--max-semi-space-size=64", "--import=tsx", "--input-type=module", "-e", CHURN];
  const megabytes = Number(execFileSync(process.execPath, words)) / 2 ** 20;
  expect(megabytes).toBeGreaterThan(8);
  expect(megabytes).toBeLessThan(50);
});
