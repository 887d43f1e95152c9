// Keystroke to verdict, in Chromium against the built registry.
//
// Real key presses add and remove one digit of a limit, in the code and in the form, and each flips
// an example between passing and failing. A sample runs from the key event's own timestamp to the end of the
// first frame in which the examples' tally shows the new verdict. Keys come 120 ms after the last
// verdict, with a longer pause after every tenth, so that lint, the diff and saving run in between.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import { CodeEditor, publishTools, TRANSFER } from "../e2e/designer/editor.ts";
import { chromiumOnPath } from "../e2e/support/chromium.ts";
import { startRegistry } from "../e2e/support/registry.ts";
import { createAdmin, createTeam } from "../e2e/support/team.ts";
import type { Contract } from "../lib/engine/contract/types.ts";
import { withValueAt } from "../lib/engine/json/pointer.ts";
import { dataPath, formatMilliseconds, median, percentile, type Row, report } from "./harness.ts";

const WARM_UP_KEYS = 4;
const TIMED_KEYS = 60;
const FIELD = "bench_note";
const FIELD_SCHEMA = { type: "string", maxLength: 19 };

function realTool(file: string, name: string): Contract {
  const { tools } = JSON.parse(readFileSync(dataPath("real-tools/servers", file), "utf8"));
  return tools.find((tool: Contract) => tool.name === name);
}

const CASES = [
  { label: "transfer_funds, of the example", contract: TRANSFER, goalMs: 50 },
  {
    label: "list_issues, a usual real tool",
    contract: {
      ...realTool("github.json", "list_issues"),
      examples: [{ name: "Call", arguments: { owner: "a", repo: "b" } }],
    },
    goalMs: 50,
  },
  {
    label: "brave_place_search, the largest real tool",
    contract: {
      ...realTool("brave-search.json", "brave_place_search"),
      examples: [{ name: "Call", arguments: { query: "coffee", location: "Lisbon" } }],
    },
    goalMs: 200,
  },
];

/** Starts listening. `time` is from the next key press to the frame that shows another tally. */
function timeNextVerdict(): { time: Promise<number> } {
  const tally = document.querySelector('[role=status][aria-label="Examples"]') as Element;
  const before = tally.textContent;
  const time = new Promise<number>((resolve) => {
    let pressedAt = 0;
    addEventListener(
      "keydown",
      (event) => {
        pressedAt = event.timeStamp;
      },
      { capture: true, once: true },
    );
    const observer = new MutationObserver(() => {
      if (tally.textContent === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressedAt)));
    });
    observer.observe(tally, { subtree: true, childList: true, characterData: true });
  });
  return { time };
}

/** Each puts the caret after the field's limit. */
const VIEWS: Record<string, (page: Page) => Promise<void>> = {
  async code(page) {
    await new CodeEditor(page).select('"maxLength": 19');
    await page.keyboard.press("ArrowRight");
  },
  async form(page) {
    await page.getByRole("button", { name: `Details of ${FIELD}` }).click();
    const field = page.getByRole("group", { name: FIELD, exact: true });
    await field.getByLabel("Longest", { exact: true }).click();
    await page.keyboard.press("End");
    await page.locator(".monaco-editor").first().waitFor({ state: "attached" });
  },
};

function withField(contract: Contract): Contract {
  const declared = withValueAt(contract, `/inputSchema/properties/${FIELD}`, FIELD_SCHEMA);
  return withValueAt(declared, `/examples/0/arguments/${FIELD}`, "hello");
}

async function timeKeystrokes(page: Page): Promise<number[]> {
  await page.locator('[aria-label="Problems"][aria-busy="false"]').waitFor();

  const samples: number[] = [];
  for (let key = 0; key < WARM_UP_KEYS + TIMED_KEYS; key++) {
    const timing = await page.evaluateHandle(timeNextVerdict);
    await sleep(key % 10 === 0 ? 600 : 120);
    await page.keyboard.press(key % 2 === 0 ? "Backspace" : "9");
    samples.push(await timing.evaluate(({ time }) => time));
  }
  return samples.slice(WARM_UP_KEYS);
}

const registry = await startRegistry();
const browser = await chromium.launch({ executablePath: chromiumOnPath() });
try {
  const team = await createTeam(registry, await createAdmin(registry));
  const contracts = CASES.map(({ contract }) => withField(contract));
  await publishTools(team, "bench", contracts);
  const context = await browser.newContext({
    baseURL: registry.url,
    viewport: { width: 1440, height: 900 },
  });
  await team.author.signIn(context);

  const rows: Row[] = [];
  for (const { label, contract, goalMs } of CASES) {
    for (const [view, placeCaret] of Object.entries(VIEWS)) {
      const page = await context.newPage();
      await page.goto(`/servers/bench/tools/${contract.name}/edit?view=${view}`);
      await page.getByRole("status", { name: "Examples" }).getByText("passing").waitFor();
      await placeCaret(page);
      const samples = await timeKeystrokes(page);
      await page.close();
      const slow = percentile(samples, 0.95);
      rows.push({
        case: `${label} (${Math.round(JSON.stringify(contract).length / 1000)} KB), in the ${view}`,
        ours: `${formatMilliseconds(slow)} (median ${formatMilliseconds(median(samples))})`,
        baseline: formatMilliseconds(goalMs),
        ratio: slow / goalMs,
        goal: "under 1",
      });
    }
  }
  report("Designer: keystroke to verdict, 95th percentile", "Budget", rows);
} finally {
  await browser.close();
  await registry.stop();
}
