import { getChange, getDraft } from "../../lib/api/operations/changes.ts";
import { expect, expectAccessible, test } from "../support/test.ts";
import {
  CodeEditor,
  expectSaved,
  publishTools,
  runCommand,
  saveStatus,
  TRANSFER,
} from "./editor.ts";

test("a draft survives half-typed JSON, a lost connection and reloads, and is proposed", async ({
  team,
  open,
}) => {
  await publishTools(team, "drafts-survive", [TRANSFER]);
  const page = await open("/servers/drafts-survive/tools/transfer_funds/edit", team.author);
  const code = new CodeEditor(page);

  await code.replace('"Transfer funds",', "Half typed");
  await expectSaved(page);
  await page.reload();
  expect(await code.text()).toContain('"title": Half typed');
  await expect(page.getByRole("region", { name: "Problems" })).toContainText("line 3");

  await page.route("**/api/v1/changes/**", (route) => route.abort());
  await code.replace("Half typed", '"Typed offline",');
  await expect(saveStatus(page)).toContainText("Offline");
  // The page comes back while saving still fails, so only the browser can have kept the text.
  await page.reload();
  expect((await code.json()).title).toBe("Typed offline");
  await page.unrouteAll();
  await expectSaved(page);

  await runCommand(page, "Propose change");
  await page.getByRole("dialog").getByLabel("Title").fill("Retitle the transfer");
  await page.getByRole("button", { name: "Open change request" }).click();
  await page.waitForURL(/\/changes\/\d+/);
  const number = Number(/\d+$/.exec(new URL(page.url()).pathname));
  expect(await team.reviewer.api.call(getChange, { number, wait: 30 })).toMatchObject({
    title: "Retitle the transfer",
    status: "open",
    items: [{ name: "transfer_funds", verdict: "review" }],
  });

  await page.goto("/servers/drafts-survive/tools/transfer_funds/edit");
  await page.getByRole("link", { name: "Edit it there" }).click();
  await expect(page.getByText("This is under review.")).toBeVisible();
  expect((await code.json()).title).toBe("Typed offline");
});

test("two tabs merge their edits, and ask when both changed one place", async ({ team, open }) => {
  await publishTools(team, "drafts-tabs", [TRANSFER]);
  const path = "/servers/drafts-tabs/tools/transfer_funds/edit";
  const first = await open(path, team.author);
  const one = new CodeEditor(first);
  await one.text();
  const second = await first.context().newPage();
  await second.goto(path);
  const other = new CodeEditor(second);

  await other.text();
  await one.replace("Transfer funds", "First");
  await other.replace("transfers:write", "payments:write");
  const merged = { title: "First", policy: { scopes: ["payments:write"] } };
  await expect.poll(() => one.json()).toMatchObject(merged);
  await expect.poll(() => other.json()).toMatchObject(merged);

  await second.route("**/api/**", (route) => route.abort());
  await other.replace("First", "Second");
  await one.replace("First", "First again");
  await expectSaved(first);
  await second.unrouteAll();
  await second.evaluate(() => dispatchEvent(new Event("online")));
  await second.getByRole("button", { name: "Compare and choose" }).click();
  await second.getByRole("button", { name: "Keep this tab's" }).click();
  await expect.poll(() => one.json()).toMatchObject({ title: "Second" });

  await first.getByRole("button", { name: "Discard" }).click();
  await first.getByRole("button", { name: "Discard edits" }).click();
  await expect.poll(() => other.json()).toEqual(TRANSFER);
});

test("a contract starts from a template, a pasted definition or sample payloads", async ({
  team,
  open,
}) => {
  const page = await open("/new?server=drafts-new", team.author);
  const preview = page.getByRole("region", { name: "Preview" });

  await page.getByRole("radio", { name: /^Search/ }).check();
  await page.getByLabel("Tool name").fill("search_orders");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create draft" }).click();
  await page.waitForURL("**/servers/drafts-new/tools/search_orders/edit?*");
  await expectSaved(page);
  await expect(page.getByRole("status", { name: "Examples" })).toHaveText("2 passing");

  await page.goBack();
  await page.getByLabel("Tool name").fill("search_orders");
  await page.getByRole("button", { name: "Create draft" }).click();
  await expect(page.getByText("already has a tool of this name")).toBeVisible();

  await page.getByRole("tab", { name: "Paste a definition" }).click();
  const parameters = { type: "object", properties: { city: { type: "string" } } };
  const definition = page.getByRole("textbox", { name: "Definition" });
  await definition.fill('{"type": "function", "function": ');
  await expect(page.getByText(/line 1/)).toBeVisible();
  await definition.fill(
    JSON.stringify({ type: "function", function: { name: "get_weather", parameters } }),
  );
  await expect(preview).toContainText(/"inputSchema".*"city"/s);

  await page.getByRole("tab", { name: "From sample payloads" }).click();
  await page.getByLabel("Sample calls").fill('{"sku": "A-1"}\n{"sku": "B-2", "day": "2027-01-04"}');
  await page.getByLabel("Tool name").fill("get_stock");
  await page.getByRole("button", { name: "Create draft" }).click();
  await page.waitForURL("**/tools/get_stock/edit?*");
  const { edit } = await team.author.api.call(getDraft, { key: "tool:drafts-new/get_stock" });
  expect(JSON.parse(edit?.text ?? "")).toMatchObject({
    inputSchema: { properties: { day: { format: "date" } }, required: ["sku"] },
  });
});
