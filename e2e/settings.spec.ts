import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import type { Locator, Page } from "@playwright/test";
import { getSettings, updateSettings } from "../lib/api/operations/settings.ts";
import { button, region } from "./support/review.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

async function downloadThrough(page: Page, control: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return buffer(await download.createReadStream());
}

test("an admin changes settings and teams, and the audit log records it", async ({
  team,
  open,
}) => {
  const settings = () => team.admin.api.call(getSettings, {});
  const page = await open("/settings/registry", team.admin);
  await page.getByLabel("Allowed hosts").fill("tools.example.com\n*.example.org");
  await button(region(page, "Network"), "Save").click();
  await expect
    .poll(settings)
    .toMatchObject({ allowedHosts: ["tools.example.com", "*.example.org"] });

  const backup = await downloadThrough(page, button(page, "Back up now"));
  expect(gunzipSync(backup).toString()).toContain(team.reviewer.email);

  await page.getByRole("link", { name: "Lint rules" }).click();
  await page.getByLabel("Severity of god-tool").selectOption("off");
  await expect.poll(async () => (await settings()).lintSeverities).toEqual({ "god-tool": "off" });
  await page.getByLabel("Severity of god-tool").selectOption("warning");
  await expect.poll(async () => (await settings()).lintSeverities).toEqual({});

  await page.getByRole("link", { name: "Teams" }).click();
  await button(page, "New team").click();
  await page.getByLabel("Name").fill("auditors");
  await page.getByRole("checkbox", { name: team.reviewer.name }).check();
  await button(page, "Save team").click();
  await button(page, "Delete @auditors").click();
  await button(page, "Delete").click();
  await expect(page.getByText("@auditors", { exact: true })).toHaveCount(0);

  await page.getByRole("link", { name: "Audit log" }).click();
  await page.getByLabel("Search events").fill("auditors");
  await expect(page.getByRole("main").locator("[data-row]")).toHaveText([
    /team\.deleted/,
    /team\.saved/,
  ]);
  await button(page, "Export").click();
  const rows = await downloadThrough(page, page.getByRole("menuitem", { name: "CSV" }));
  expect(rows.toString().trim().split("\n")).toHaveLength(3);
});

test("a webhook is added, tested and deleted", async ({ team, open }) => {
  const receiver = createServer((_, response) => response.end())
    .listen(0, "127.0.0.1")
    .unref();
  await once(receiver, "listening");
  const host = `127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  await team.admin.api.call(updateSettings, { allowedHosts: [host] });

  const page = await open("/settings/webhooks", team.admin);
  await button(page, "New webhook").click();
  await page.getByLabel("URL").fill(`http://${host}/hook`);
  await button(page, "Add webhook").click();
  await button(page, "Done").click();
  await button(page, "Send a test").click();
  await expect(page.getByText("Delivered")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Delete this webhook").click();
  await button(page, "Delete").click();
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  receiver.close();
});
