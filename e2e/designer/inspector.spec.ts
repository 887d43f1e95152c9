import { expect, expectAccessible, test } from "../support/test.ts";
import { CodeEditor, publishTools, runCommand, TRANSFER } from "./editor.ts";

test("an example turns red as the schema is typed, and the break's witness can be kept", async ({
  team,
  open,
}) => {
  await publishTools(team, "inspect-examples", [TRANSFER]);
  const page = await open("/servers/inspect-examples/tools/transfer_funds/edit", team.author);
  const code = new CodeEditor(page);
  const tally = page.getByRole("status", { name: "Examples" });
  await expect(tally).toHaveText("4 passing");

  await code.select("10000");
  await page.keyboard.type("5000");
  await expect(tally).toHaveText("1 of 4 failing");
  const failing = page.getByRole("group", { name: "Wire just under the threshold" });
  await expect(failing).toContainText(/compliance_approval_code is required because amount/);

  await failing.getByRole("button").click();
  const payload = new CodeEditor(page, "Example arguments");
  await payload.replace("COBADEFFXXX", "coba");
  await expect
    .poll(async () => (await payload.underlined()).map(({ text }) => text))
    .toContain('"coba"');
  await expectAccessible(page, page.getByRole("tabpanel"));
  await payload.replace("coba", "COBADEFF");
  await payload.replace("9999.99", "4999.99");
  await expect(tally).toHaveText("4 passing");

  await page.getByRole("tab", { name: "Changes Breaking" }).click();
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText("1.0.0 → 2.0.0");
  await page.getByRole("button", { name: "Keep as example" }).click();
  await expect(page.getByRole("button", { name: "Among the examples" })).toBeVisible();
  await expectAccessible(page, page.getByRole("tabpanel"));
  const kept = (await code.json()).examples?.at(-1);
  expect(kept?.failsAt).toBe("/compliance_approval_code");
  expect(kept?.arguments).toMatchObject({ amount: expect.any(Number) });
});

test("examples are generated, providers' views are costed, and a repair is simulated", async ({
  team,
  open,
}) => {
  await publishTools(team, "inspect-generate", [{ ...TRANSFER, examples: undefined }]);
  const page = await open("/servers/inspect-generate/tools/transfer_funds/edit", team.author);
  await page.getByRole("button", { name: "Generate valid" }).click();
  await expect(page.getByRole("button", { name: /Passing.*Wire transfer/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /Passing.*Internal transfer/ })).toBeVisible();
  await runCommand(page, "Generate mistakes");
  for (const mistake of [
    "Missing compliance_approval_code",
    "Invented key",
    "two branches",
    "out of range",
  ]) {
    await expect(
      page.getByRole("button", { name: new RegExp(`Passing.*${mistake}`) }),
    ).toBeVisible();
  }
  await expect(page.getByRole("status", { name: "Examples" })).toHaveText(/^\d+ passing$/);

  await page.getByRole("tab", { name: "Model's view" }).click();
  await expect(page.getByRole("radio", { name: /^MCP [\d,]+ tokens/ })).toBeChecked();
  await page.getByLabel("Strict mode").check();
  await page.getByRole("radio", { name: /^OpenAI Chat.* \d+ lost/ }).check();
  await expect(page.getByRole("tabpanel")).toContainText('"type": "function"');
  await expect(page.getByRole("group", { name: "Losses" })).toContainText(
    "compliance_approval_code",
  );
  await expectAccessible(page, page.getByRole("tabpanel"));

  await runCommand(page, "Show the simulator");
  const reads = page.getByRole("status", { name: "The agent reads" });
  const wire = page.getByRole("region", { name: "On the wire" });
  const calls = page.getByRole("group", { name: "Calls" });
  const click = (name: string) => page.getByRole("button", { name }).click();

  await expect(reads).toContainText("compliance_approval_code is required because");
  await expect(wire).toContainText('"isError": true');
  await page.getByLabel("Channel").selectOption({ label: "JSON-RPC error" });
  await expect(wire).toContainText("-32602");
  await click("Send call");
  await expect(calls).toContainText("The agent must ask the user");

  await click("Start from");
  await page
    .getByRole("menuitem", { name: /Invented key/ })
    .first()
    .click();
  await click("Send call");
  await expect(calls).toContainText("Refused");
  await click("Send repair");
  await expect(calls).toContainText("Stopped: the same arguments again");

  await click("Start again");
  await click("Send call");
  await page.getByRole("radio", { name: "Fields" }).click();
  const fields = page.getByRole("group", { name: "Simulated arguments" });
  const amount = fields.getByRole("textbox", { name: "amount" });
  await amount.fill("-5");
  await click("Send repair");
  await expect(page.getByText("2 repairs left")).toBeVisible();
  await expectAccessible(page, page.getByRole("tabpanel"));
  await click("Leave out priority");
  await amount.fill("5");
  await click("Send repair");
  await expect(calls).toContainText("Passed after 2 repairs.");

  await page.getByRole("radio", { name: "Result" }).click();
  await expect(reads).toContainText(/was withheld.*must not be repeated.*Stop/s);
  await page.getByRole("radio", { name: "Declared error" }).click();
  await page.getByLabel("Error code").selectOption({ label: "ledger_busy" });
  await expect(reads).toContainText(/The ledger is busy.*Retry/s);
});

test("a published tool is tried through a form that keeps in step with the JSON", async ({
  team,
  open,
}) => {
  const line = { type: "object", properties: { count: { type: "integer", minimum: 1 } } };
  const properties = { note: { type: "string" }, lines: { type: "array", items: line } };
  await publishTools(team, "try-form", [
    { name: "order", inputSchema: { type: "object", properties } },
  ]);
  const page = await open("/servers/try-form/tools/order", team.reviewer);
  await page.getByRole("tab", { name: "Try a call" }).click();
  const fields = page.getByRole("group", { name: "Fields" });
  const json = page.getByLabel("Arguments");

  await json.fill('{"note": "Soon", "invented": 1}');
  await expect(fields.getByRole("textbox", { name: "note" })).toHaveValue("Soon");
  await fields.getByRole("button", { name: "Leave out invented" }).click();
  await fields.getByRole("button", { name: "Fill in lines" }).click();
  await fields.getByRole("textbox", { name: "count" }).fill("0");
  expect(JSON.parse(await json.inputValue())).toEqual({ note: "Soon", lines: [{ count: 0 }] });
  await page.keyboard.press("Enter");
  await expect(fields.getByRole("group", { name: "lines[0]" })).toContainText("not 0");
});
