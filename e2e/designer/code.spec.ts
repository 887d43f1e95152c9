import { getDraft } from "../../lib/api/operations/changes.ts";
import { readExample } from "../support/examples.ts";
import { expect, expectAccessible, test } from "../support/test.ts";
import { CodeEditor, publishTools, runCommand } from "./editor.ts";

const LOOSE = readExample("workspace/bank/transfer_funds_loose.json");

test("the editor underlines and fixes findings, and completes keywords and shared types", async ({
  team,
  open,
}) => {
  await publishTools(team, "code-fixes", [LOOSE]);
  const page = await open(`/servers/code-fixes/tools/${LOOSE.name}/edit`, team.author);
  const code = new CodeEditor(page);
  const problems = page.getByRole("region", { name: "Problems" });
  const finding = problems.getByRole("listitem").filter({ hasText: "open-object" });

  await expect
    .poll(() => code.underlined())
    .toContainEqual({ text: '"inputSchema"', reason: "open-object" });
  await expect(problems.getByRole("listitem").last()).toContainText("undeclared-trust-boundary");
  await expectAccessible(page);
  await finding.getByRole("button").first().click();
  await page.keyboard.press("ControlOrMeta+.");
  await page.locator(".action-widget").getByText("Set additionalProperties to false").waitFor();
  await page.keyboard.press("Enter");
  await expect(finding).toHaveCount(0);
  expect((await code.json()).inputSchema.additionalProperties).toBe(false);

  await page.getByRole("button", { name: "Undo" }).click();
  await expect(finding).toHaveCount(1);
  expect(await code.json()).toEqual(LOOSE);

  await finding.getByRole("button", { name: "Ignore with a reason" }).click();
  await page.getByLabel("Reason", { exact: true }).fill("Old clients send a trace id.");
  await page.getByRole("button", { name: "Ignore here" }).click();
  await expect(finding).toHaveCount(0);
  expect((await code.json()).suppressions).toMatchObject([{ rule: "open-object" }]);

  const suggestions = page.locator(".suggest-widget");
  await code.replace('"properties": {', '"properties": { "unit": { "$ref": "TYPE" },');
  await code.replace("TYPE", "");
  await page.keyboard.type("shared#/$defs/Curr");
  await expect(suggestions.getByText("Currency", { exact: true })).toBeVisible();
  await page.keyboard.press("Enter");
  expect(await code.text()).toContain('"$ref": "shared#/$defs/Currency" }');
  await page.getByText("$defs/Currency").hover();
  await expect(page.locator(".monaco-hover:visible")).toContainText("An ISO 4217 currency code.");

  await code.replace("properties", "");
  await page.keyboard.type("dependentReq");
  await expect(suggestions.getByText("dependentRequired")).toBeVisible();
});

test("a fix that extracts a shared type adds it to the draft, until it is undone", async ({
  team,
  open,
}) => {
  const region = { type: "string", enum: ["north", "south", "east", "west", "central"] };
  const tools = ["list_depots", "list_routes", "list_drivers"].map((name) => ({
    name,
    inputSchema: { type: "object", properties: { depot_region: region } },
  }));
  await publishTools(team, "code-extract", tools);
  const page = await open("/servers/code-extract/tools/list_depots/edit", team.author);
  await page.getByRole("button", { name: "Extract the shared type DepotRegion" }).click();
  await expect(page.getByText("Added DepotRegion to this draft.")).toBeVisible();
  await expect(page.getByRole("tab", { name: "Changes" })).toContainText("Safe");
  expect(await new CodeEditor(page).text()).toContain("shared#/$defs/DepotRegion");
  const savedType = async () =>
    (await team.author.api.call(getDraft, { key: "type:DepotRegion" })).edit?.text;
  expect(JSON.parse((await savedType()) ?? "")).toEqual(region);

  await runCommand(page, "Undo");
  await expect.poll(savedType).toBeUndefined();
  await runCommand(page, "Redo");
  await expect.poll(savedType).toBeDefined();
});

test("a runaway schema is reported, and the page goes on answering", async ({ team, open }) => {
  const $defs = Object.fromEntries(
    Array.from({ length: 40 }, (_, level) => {
      const next = { $ref: `#/$defs/d${level + 1}` };
      return [`d${level}`, level === 39 ? { type: "string" } : { allOf: [next, next] }];
    }),
  );
  const contract = {
    name: "echo",
    description: '<img src=x onerror="alert(1)"> Echo\u200B it.',
    inputSchema: { type: "object", properties: { text: { type: "string", pattern: "^a+!$" } } },
    examples: [{ name: "<b>Long</b>", arguments: { text: `${"a".repeat(60)}!` } }],
  };
  await publishTools(team, "code-runaway", [contract]);
  const page = await open("/servers/code-runaway/tools/echo/edit", team.author);
  const code = new CodeEditor(page);
  const tally = page.getByRole("status", { name: "Examples" });
  await expect(page.getByRole("button", { name: "<b>Long</b>" })).toBeVisible();
  expect(await code.text()).toContain("Echo\\u200b it.");

  await code.replace("^a+!$", "^(a+)+$");
  await expect(tally).toHaveText("1 of 1 failing");
  const fanOut = `"$ref": "#/$defs/d0", "$defs": ${JSON.stringify($defs)}`;
  await code.replace('"type": "object"', `"type": "object", ${fanOut}`);
  await expect(page.getByRole("region", { name: "Problems" })).toContainText("References expand");
  await expect(tally).toHaveText("Not run");

  await code.replace(`, ${fanOut}`, "");
  await code.replace("^(a+)+$", "^a+!$");
  await expect(tally).toHaveText("1 passing");
});
