import { compileSchema } from "../../lib/engine/validate/compile.ts";
import { SHARED_TYPES } from "../support/examples.ts";
import { expect, expectAccessible, test } from "../support/test.ts";
import { CodeEditor, publishTools, TRANSFER } from "./editor.ts";

const text = { type: "string" };
const PAY = {
  name: "pay",
  description: "Pay someone.",
  inputSchema: {
    type: "object",
    properties: {
      kind: { type: "string", enum: ["internal", "wire"] },
      account: { ...text, "x-sensitive": true },
      iban: text,
      swift: text,
      approval_code: text,
      period: { type: "object", properties: { end: text, start: text } },
    },
    required: ["kind"],
    "x-owner": "payments",
  },
  "x-cost": 3,
};

test("fields and all three kinds of rule are built without writing JSON", async ({
  team,
  open,
}) => {
  await publishTools(team, "form-rules", [PAY]);
  const page = await open("/servers/form-rules/tools/pay/edit?view=form", team.author);
  const fields = page.getByRole("region", { name: "Arguments" });

  await fields.getByRole("button", { name: "Add field" }).click();
  await page.keyboard.type("amount\n");
  const amount = fields.getByRole("group", { name: "amount" });
  await amount.getByLabel("Type").selectOption({ label: "Amount" });
  await amount.getByLabel("Required").check();
  await fields.getByRole("button", { name: "Details of account" }).click();
  await fields.getByLabel("Longest").fill("34");
  await expect(fields.getByRole("button", { name: "x-sensitive" })).toBeVisible();

  await page.getByRole("button", { name: "Add rule: When … then" }).click();
  const when = page
    .getByRole("region", { name: "Rules" })
    .getByRole("group", { name: "When", exact: true });
  await expect(when.getByLabel("Comparison")).toHaveValue('"above"');
  await when.getByLabel("Value").pressSequentially("10,000");
  await page
    .getByRole("group", { name: "then", exact: true })
    .getByLabel("Field")
    .selectOption({ label: "approval_code" });

  await page.getByRole("button", { name: "Add rule: If one, then another" }).click();
  const dependency = page.getByRole("group", { name: "If one, then another" });
  await dependency.getByLabel("Field", { exact: true }).selectOption({ label: "iban" });
  await dependency.getByLabel("Add to required fields").selectOption({ label: "swift" });

  await page.getByRole("button", { name: "Add rule: Either … or" }).click();
  const options = page.getByRole("dialog").getByLabel("Add to required fields");
  await options.first().selectOption({ label: "account" });
  await options.last().selectOption({ label: "iban" });
  await page.getByRole("button", { name: "Add rule", exact: true }).click();
  await expect(page.getByRole("group", { name: "Either … or" })).toBeVisible();
  await expectAccessible(page);

  const period = fields.getByRole("group", { name: "period" });
  await period.getByRole("button", { name: "Details of period" }).click();
  await period.getByRole("button", { name: "Add a rule between these fields" }).click();
  await page.getByRole("menuitem", { name: "If one, then another" }).click();
  await period.getByRole("group", { name: "start" }).getByLabel("Name").fill("from");
  await page.keyboard.press("Enter");

  const contract = await new CodeEditor(page).json();
  expect(contract).toMatchObject({
    "x-cost": 3,
    inputSchema: {
      "x-owner": "payments",
      properties: { account: { "x-sensitive": true, maxLength: 34 } },
    },
  });
  const check = compileSchema(contract.inputSchema, { shared: SHARED_TYPES });
  const refusedAt = (call: object) => check(call).violations.map(({ pointer }) => pointer);
  const internal = { kind: "internal", account: "A", amount: 10_000 };
  expect(refusedAt(internal)).toEqual([]);
  expect(refusedAt({ ...internal, amount: 10_001 })).toEqual(["/approval_code"]);
  expect(refusedAt({ kind: "wire", iban: "I", amount: 1 })).toEqual(["/swift"]);
  expect(refusedAt({ ...internal, iban: "I", swift: "S" })).toEqual(["/iban"]);
  expect(refusedAt({ ...internal, period: { end: "E" } })).toEqual(["/period/from"]);
});

test("the form edits the rest of the contract, and follows the code", async ({ team, open }) => {
  await publishTools(team, "form-rest", [TRANSFER]);
  const page = await open("/servers/form-rest/tools/transfer_funds/edit", team.author);
  const code = new CodeEditor(page);
  await code.replace("Transfer funds", "Send money");
  await page.keyboard.press("ControlOrMeta+e");
  await expect(page.getByRole("region", { name: "About" }).getByLabel("Title")).toHaveValue(
    "Send money",
  );

  const name = page.getByRole("group", { name: "compliance_approval_code" }).getByLabel("Name");
  await name.fill("approval");
  await name.press("Enter");
  await page.getByLabel("Idempotent", { exact: true }).getByText("Yes").click();
  await page.getByLabel("Timeout (ms)").fill("2500");
  await page.getByRole("group", { name: "Confirmation" }).getByLabel("Value").fill("20000");
  await page.getByRole("group", { name: "Error 1" }).getByLabel("Class").selectOption({ index: 3 });
  await page.getByRole("button", { name: "Add prompt" }).click();
  await page.keyboard.type("Settle my invoice");

  const contract = await code.json();
  expect(contract).toMatchObject({
    inputSchema: { then: { required: ["approval"] } },
    annotations: { idempotentHint: true },
    policy: {
      timeoutMs: 2500,
      neverInvent: ["approval"],
      confirmWhen: { properties: { amount: { exclusiveMinimum: 20_000 } } },
    },
  });
  expect(contract.errors?.[0]?.class).toBe("permission");
  expect(contract.prompts?.at(-1)).toEqual({ text: "Settle my invoice" });
  await expect(page.getByRole("status", { name: "Examples" })).toHaveText("4 passing");
});

test("editing a shared type shows which tools it breaks", async ({ team, open }) => {
  const quantity = { $ref: "shared#/$defs/FormQuantity" };
  const order = { name: "order", inputSchema: { type: "object", properties: { quantity } } };
  await team.publish("Add a quantity", [
    { kind: "type", name: "FormQuantity", document: { type: "integer", maximum: 100 } },
    { kind: "tool", server: "form-type", name: "order", document: order },
  ]);
  const page = await open("/types/FormQuantity/edit?view=form", team.author);
  await page.getByLabel("At most").fill("10");
  await expect(page.getByRole("tab", { name: "Changes" })).toContainText("Breaking");
  await page.getByRole("button", { name: "form-type/order Breaking" }).click();
  await expect(page.getByRole("figure")).toContainText('"quantity"');
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Try a value" }).click();
  await expect(page.getByText("Accepted")).toBeVisible();
  const value = new CodeEditor(page, "Value");
  await value.replace(await value.text(), "11");
  await expect(page.getByRole("list", { name: "Violations in value" })).toContainText("10");
});
