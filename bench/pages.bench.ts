// Pages in Chromium against the built registry (run `npm run build` first), with one copy of the
// 1,006-tool server and then with ten. A page is timed from navigation, and a search from its last
// key (a 120 ms pause in typing included), until the first right row is on screen.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOnPath } from "../e2e/support/chromium.ts";
import { startRegistry } from "../e2e/support/registry.ts";
import { createAdmin } from "../e2e/support/team.ts";
import { publishChange } from "../lib/api/operations/changes.ts";
import { importTools } from "../lib/api/operations/imports.ts";
import { formatMilliseconds, median, millisecondsOf, report } from "./harness.ts";
import { LARGE_SERVER, realServerFile } from "./registry/process.ts";

const COPIES = 10;
const ROUNDS = 5;

const registry = await startRegistry();
const browser = await chromium.launch({ executablePath: chromiumOnPath() });
try {
  const admin = await createAdmin(registry);
  const context = await browser.newContext({ baseURL: registry.url });
  await admin.signIn(context);
  const page = await context.newPage();
  const text = readFileSync(realServerFile(LARGE_SERVER), "utf8");

  const rowWith = (words: string): Promise<unknown> =>
    page.waitForFunction(
      (wanted) => document.querySelector("main [data-row]")?.textContent?.includes(wanted),
      words,
    );
  const timeVisit = (path: string, words: string): Promise<number> =>
    millisecondsOf(async () => {
      await page.goto(path, { waitUntil: "commit" });
      await rowWith(words);
    });

  const cases: Record<string, () => Promise<number>> = {
    "Open the catalogue": () => timeVisit("/tools", "copy-0"),
    "Search it": async () => {
      await timeVisit("/tools", "copy-0");
      await page.getByRole("searchbox").fill("deploy key");
      return millisecondsOf(() => rowWith("deploy"));
    },
    "Open the overview": () => timeVisit("/", ""),
    "Open a change request of 1,006 tools": () => timeVisit("/changes/1", "are added"),
  };

  async function measureAfterImporting(from: number, to: number): Promise<number[]> {
    for (let copy = from; copy < to; copy++) {
      const { changeRequest } = await admin.api.call(importTools, { server: `copy-${copy}`, text });
      await admin.api.call(publishChange, { number: Number(changeRequest) });
    }
    const medians: number[] = [];
    for (const time of Object.values(cases)) {
      const samples: number[] = [];
      for (let round = 0; round < ROUNDS; round++) samples.push(await time());
      medians.push(median(samples));
    }
    await page.goto("about:blank");
    return medians;
  }

  const small = await measureAfterImporting(0, 1);
  const large = await measureAfterImporting(1, COPIES);
  report(
    "Pages at 10,060 tools",
    "At 1,006 tools",
    Object.keys(cases).map((name, index) => {
      const [ours = 0, baseline = 0] = [large[index], small[index]];
      return {
        case: name,
        ours: formatMilliseconds(ours),
        baseline: formatMilliseconds(baseline),
        ratio: ours / baseline,
      };
    }),
  );
} finally {
  await browser.close();
  await registry.stop();
}
