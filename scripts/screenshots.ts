// Makes the README's images from the example workspace. Run `npm run build` first.
import path from "node:path";
import { chromium, type Locator, type Page } from "@playwright/test";
import { CodeEditor, expectSaved } from "../e2e/designer/editor.ts";
import { chromiumOnPath } from "../e2e/support/chromium.ts";
import { startRegistry } from "../e2e/support/registry.ts";
import { addMember, createAdmin } from "../e2e/support/team.ts";
import { loadExample } from "../lib/api/operations/workspace.ts";
import { PACKAGE_ROOT } from "../lib/db/package-root.ts";

const WIDTH = 1360;

async function capture(page: Page, name: string, ...awaited: Locator[]): Promise<void> {
  for (const locator of awaited) await locator.first().waitFor();
  await page.waitForLoadState("networkidle");
  const file = path.join(PACKAGE_ROOT, "docs/images", `${name}.png`);
  await page.screenshot({ path: file, animations: "disabled" });
  console.log(file);
}

const registry = await startRegistry();
const browser = await chromium.launch({ executablePath: chromiumOnPath() });
try {
  const admin = await createAdmin(registry);
  const { changeRequest } = await admin.api.call(loadExample, {});
  const reviewer = await addMember(registry, admin, "Lead Reviewer", "reviewer");

  const context = await browser.newContext({
    baseURL: registry.url,
    viewport: { width: WIDTH, height: 850 },
    deviceScaleFactor: 1.5,
  });
  await reviewer.signIn(context);
  const page = await context.newPage();

  await page.goto(`/changes/${changeRequest}`);
  await capture(page, "review", page.getByRole("figure"), page.locator(".line-note"));

  await page.goto("/servers/bank/tools/transfer_funds/edit");
  await new CodeEditor(page).replace(": 10000", ": 5000");
  await page
    .getByRole("button", { name: /Wire just under/ })
    .last()
    .click();
  await expectSaved(page);
  await capture(page, "designer", page.getByText("compliance_approval_code is required"));

  await page.setViewportSize({ width: WIDTH, height: 600 });
  await page.goto("/tools");
  await capture(page, "catalogue", page.getByText("transfer_funds"));
} finally {
  await browser.close();
  await registry.stop();
}
