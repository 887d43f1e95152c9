import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Locator, type Page } from "@playwright/test";
import type Axe from "axe-core";

declare const axe: typeof Axe;

const AXE_SOURCE = readFileSync(
  createRequire(import.meta.url).resolve("axe-core/axe.min.js"),
  "utf8",
);

/** Dark differs only in colour. */
const RULES_OF_SCHEME = [
  ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
  ["light", {}],
] as const;

/** axe finds nothing serious in light or dark. A part will do where a test has judged the rest. */
export async function expectAccessible(
  page: Page,
  part: Locator = page.locator("html"),
): Promise<void> {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  if (!(await page.evaluate(() => "axe" in globalThis)))
    await page.evaluate(`${AXE_SOURCE};undefined`);
  for (const [colorScheme, rules] of RULES_OF_SCHEME) {
    await page.emulateMedia({ colorScheme });
    const serious = await part.evaluate(async (element, rules) => {
      const { violations } = await axe.run(element, { ...rules, resultTypes: ["violations"] });
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
        );
    }, rules as Axe.RunOptions);
    expect.soft(serious, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
}
