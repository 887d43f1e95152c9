import type { Contract } from "../lib/engine/contract/types.ts";
import { publishTools, TRANSFER } from "./designer/editor.ts";
import { ORDER_TOOLS } from "./support/examples.ts";
import { button, region } from "./support/review.ts";
import { toolEdits } from "./support/team.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

test("a tool's page reads as documentation, and loads Monaco only to compare versions", async ({
  team,
  open,
}) => {
  await publishTools(team, "browse-bank", [TRANSFER]);
  await team.publish("Retitle", toolEdits("browse-bank", [{ ...TRANSFER, title: "Send money" }]));
  const page = await open("/servers/browse-bank/tools/transfer_funds", team.author);

  const parameters = region(page, "Parameters");
  await expect(parameters).toContainText(
    "compliance_approval_code is required when amount is greater than 10000.",
  );
  await expect(parameters.getByRole("link", { name: "Iban" })).toBeVisible();
  await expect(region(page, "Errors")).toContainText("insufficient_funds");
  await expect(region(page, "Policy")).toContainText(
    "confirm the call when amount is greater than 50000",
  );
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Try a call" }).click();
  const call = page.getByLabel("Arguments");
  await call.fill((await call.inputValue()).replace("250", "12500"));
  await button(page, "Check this call").click();
  await expect(region(page, "Attempts")).toContainText(/Refused.*compliance_approval_code/);

  await page.getByRole("tab", { name: "Snippets" }).click();
  await page.getByLabel("Provider", { exact: true }).selectOption("anthropic");
  await expect(region(page, "Definition for a provider")).toContainText('"input_schema"');

  await page.getByRole("tab", { name: "History" }).click();
  expect(await page.evaluate(() => "monaco" in globalThis)).toBe(false);
  await page.getByRole("button", { name: /^Compare/ }).click();
  await expect(region(page, "Comparison").locator(".monaco-diff-editor")).toContainText(
    "Send money",
  );
  expect(await page.evaluate(() => "monaco" in globalThis)).toBe(true);
  await page.getByRole("link", { name: "1.0.0", exact: true }).click();
  await expect(page.getByText("You are reading version 1.0.0")).toBeVisible();
});

test("contract text stays text, and invisible characters are shown", async ({ team, open }) => {
  const description = 'Reads.\u200b <img src=x onerror="alert(1)"> [docs](https://example.com)';
  const tool: Contract = { name: "marked_up", description, inputSchema: { type: "object" } };
  const number = await team.publish("Add it", toolEdits("browse-text", [tool]));

  const page = await open("/servers/browse-text/tools/marked_up", team.reviewer);
  const main = page.getByRole("main");
  await expect(main).toContainText(
    'Reads.U+200B <img src=x onerror="alert(1)"> [docs](https://example.com)',
  );
  await expect(main.locator("img, a[href*='example.com']")).toHaveCount(0);
  await page.goto(`/changes/${number}`);
  await expect(page.getByRole("article", { name: "marked_up" })).toContainText("Reads.\\u200b");
});

test("the catalogue searches parameters, keeps its filters in the address, and works by keyboard", async ({
  team,
  open,
}) => {
  await team.publish("Add the orders", toolEdits("browse-orders", ORDER_TOOLS));
  const page = await open("/", team.author);
  const rows = page.getByRole("main").locator("[data-row]");
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();

  await page.keyboard.press("g");
  await page.keyboard.press("t");
  await page.getByLabel("Server", { exact: true }).selectOption("browse-orders");
  await page.getByRole("heading", { name: "Tools" }).click();
  await page.keyboard.press("/");
  await page.keyboard.type("order_id");
  await expect(page).toHaveURL("/tools?server=browse-orders&q=order_id");
  await page.reload();
  await expect(rows).toHaveText([/cancel_order/, /get_order/]);

  for (const key of ["j", "j", "k", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL("/servers/browse-orders/tools/cancel_order");

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("browse-ord");
  await expect(page.getByRole("option").first()).toHaveText("browse-orders");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/servers/browse-orders");

  await page.getByRole("searchbox").fill("nothing-like-this");
  await button(page, "Clear filters").click();
  await expect(rows).toHaveCount(3);
});

test("a page that fails to load says so, and recovers", async ({ team, open }) => {
  const page = await open("/servers/no-such-server", team.author);
  await expect(page.getByText("Not found")).toBeVisible();

  await page.route("**/api/v1/releases?*", (route) => route.abort());
  await page.getByRole("link", { name: "Releases" }).click();
  await expect(page.getByText("The registry did not answer.")).toBeVisible();
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(page.getByText(/^\d+ releases?$/)).toBeVisible();
});

test("a schema that contains itself is documented one level at a time", async ({ team, open }) => {
  const value = { $ref: "#/$defs/Value" };
  const Value = { anyOf: [{ type: "string" }, { type: "array", items: value }] };
  const inputSchema = { type: "object", properties: { value }, $defs: { Value } };
  await team.publish("Add it", toolEdits("browse-recursive", [{ name: "store", inputSchema }]));

  const page = await open("/servers/browse-recursive/tools/store", team.author);
  await button(page, "2 options").click();
  await expect(region(page, "Parameters").getByText("Option 2")).toHaveCount(1);
  await button(page, "2 options").last().click();
  await expect(region(page, "Parameters").getByText("Option 2")).toHaveCount(2);
});
