import { expect, test } from "vitest";
import { interpretSchema } from "../../validate/interpret.ts";
import { applyFix } from "../fix.ts";
import { findingsOf, toolWith } from "../testing/findings.ts";

const RULE = "prose-only-rule";
const text = { type: "string" };
const flag = { type: "boolean" };
const count = { type: "integer" };
const objectWith = (properties) => ({ type: "object", properties });
const listOf = (items) => ({ type: "array", items });
const payment = { method: { enum: ["wire", "card"] }, amount: { type: "number" }, iban: text };

/** The fix must refuse the one call, keep the other, and leave nothing to report. */
function expectEnforced(contract, bad, good) {
  const [finding] = findingsOf(RULE, contract);
  const fixed = applyFix(contract, finding.fix);
  const validate = interpretSchema(fixed.inputSchema);
  expect([validate(bad).valid, validate(good).valid]).toEqual([false, true]);
  expect(findingsOf(RULE, fixed)).toEqual([]);
}

const wire = [payment, { method: "wire" }, { method: "card" }];
const large = [payment, { amount: 501 }, { amount: 500 }];
const capped = [payment, { method: "wire", amount: 501 }, { method: "card", amount: 501 }];

test.each([
  ["Don't send a wire without an iban.", ...wire],
  ["For wire, iban is expected.", ...wire],
  ["You must specify either iban or amount in the request.", payment, {}, { iban: "a" }],
  ["At least one of iban or amount has to be non-empty.", payment, {}, { iban: "a" }],
  [
    "If you use iban, you cannot also pass amount.",
    payment,
    { iban: "a", amount: 1 },
    { amount: 1 },
  ],
  ["amount must be between `1` and `15`.", payment, { amount: 16 }, { amount: 15 }],
  ['iban must be set to "none".', payment, { iban: "a" }, { iban: "none" }],
  ["An iban has to accompany wire payments.", ...wire],
  ["You can omit iban except for wires.", ...wire],
  ["If method is wire, iban must not be empty.", ...wire],
  ["Note: any payment over $500 will be rejected unless an iban is attached.", ...large],
  ["If amount exceeds 500, you must include iban or the call will fail.", ...large],
  ["Wires need an iban so the bank can route them.", ...wire],
  ["Card payments must not include iban.", payment, { method: "card", iban: "a" }, { iban: "a" }],
  ["Wires cannot be sent without an iban.", ...wire],
  ["Amounts above 500 are permitted only if iban is given.", ...large],
  ["If amount is given, iban must be too.", payment, { amount: 1 }, { iban: "a" }],
  ["Payments above 500 are only allowed with an iban.", ...large],
  ["Wire payments are capped at 500.", ...capped],
  ["If method is wire, amount must not exceed 500.", ...capped],
  [
    "iban is required for 'add_items'.",
    { method: { enum: ["add_item", "add_items"] }, iban: text },
    { method: "add_items" },
    { method: "add_item" },
  ],
  [
    "Payments over $500 require iban.",
    { amount_cents: count, iban: text },
    { amount_cents: 50_001 },
    { amount_cents: 50_000 },
  ],
  [
    "iban is required when price exceeds 500.",
    { price: objectWith({ amount: count, currency: text }), iban: text },
    { price: { amount: 501 } },
    { price: { amount: 500 } },
  ],
  [
    "form is required when address.country is not US.",
    { address: objectWith({ country: text }), form: text },
    { address: { country: "FR" } },
    { address: { country: "US" } },
  ],
  [
    "address.zip requires address.country.",
    { address: objectWith({ country: text, zip: text }) },
    { address: { zip: "1" } },
    { address: {} },
  ],
  [
    "Each item's quantity must be at most 20.",
    { items: listOf(objectWith({ quantity: count })) },
    { items: [{ quantity: 21 }] },
    { items: [{ quantity: 20 }] },
  ],
  [
    "Parties of more than 2 guests require a deposit.",
    { guests: listOf(text), deposit: text },
    { guests: ["a", "b", "c"] },
    { guests: ["a", "b"] },
  ],
  [
    "If channels includes sms, phone is required.",
    { channels: listOf({ enum: ["sms", "push"] }), phone: text },
    { channels: ["push", "sms"] },
    { channels: ["push"] },
  ],
  [
    "When force is true, confirm must also be true.",
    { force: flag, confirm: flag },
    { force: true },
    { force: false },
  ],
  [
    "Finds a user by email or phone (exactly one).",
    { email: text, phone: text },
    {},
    { email: "a" },
  ],
])("a tool says: %s", (description, properties, bad, good) => {
  expectEnforced(toolWith({ properties }, { description }), bad, good);
});

test.each([
  ["In the interval (0, 1].", { type: "number" }, 0, 1],
  ["Must be a whole number.", { type: "number" }, 1.5, 2],
  ["In cents, at most $5.", count, 501, 500],
  ["Cannot be zero or negative.", count, 0, 1],
  ["Must not be 10 or more.", count, 10, 9],
  ["Negative values are rejected.", count, -1, 0],
  ["One of: Closed Won, In Progress.", text, "Closed", "In Progress"],
  ["Must be 18+.", count, 17, 18],
  ["The carrier refuses anything above 30.", count, 31, 30],
  ["A non-empty list.", listOf(text), [], ["a"]],
  ["The stage must start with 'st_'.", text, "1", "st_1"],
  ["The date must be in YYYY-MM-DD format.", text, "today", "2025-01-31"],
  ["Must be true.", flag, false, true],
  ["Must start with 'SKU-'.", text, "1", "SKU-1"],
  ["Must match ^[A-Z]{3}$.", text, "usd", "USD"],
  ["Must be in YYYY-MM-DD format.", text, "today", "2025-01-31"],
])("a field says: %s", (description, schema, bad, good) => {
  const contract = toolWith({ properties: { stage: { ...schema, description } } });
  expectEnforced(contract, { stage: bad }, { stage: good });
});

test.each([
  ["Must be a valid email address.", { ...text, pattern: "@" }],
  ["Above 120 the driver is warned.", count],
  ["Must match ^(a$", text],
  ["Must be true to overwrite.", flag],
  ["The shop's number. Its status must be set to 'open'.", text],
  ["The owner's login must be a valid email address.", text],
  ["Format: city, state, country", text],
  ["The greeting. Write {{name|friend}} for the reader.", text],
  ["Whether this option is mandatory.", flag],
  ["A short handle (letters, digits, hyphens).", text],
  ["A semicolon-separated list, one for each stop. Accepts 'left' or 'right'.", text],
])("stays quiet on: %s", (description, schema) => {
  const contract = toolWith({ properties: { place: { ...schema, description } } });
  expect(findingsOf(RULE, contract)).toEqual([]);
});

test("reads the values of a map", () => {
  const additionalProperties = { ...count, description: "At least 1." };
  const contract = toolWith({ properties: { stock: { type: "object", additionalProperties } } });
  expectEnforced(contract, { stock: { nails: 0 } }, { stock: { nails: 1 } });
});

test("what one field's text must not include bans no other field", () => {
  const description = "The password must not include the username.";
  const contract = toolWith({ properties: { password: text, username: text } }, { description });
  expect(findingsOf(RULE, contract)).toEqual([]);
});

test("a full stop inside the last quotation mark is no part of the value", () => {
  const model = { ...text, description: "One of: `folder` or `request.`" };
  expectEnforced(toolWith({ properties: { model } }), { model: "x" }, { model: "request" });
});

test.each([
  ["a link's address", { iban: { ...text, description: "Required if [EU](/docs/wire) is on." } }],
  ["a list that is replaced whole", { lines: { description: "All lines must be provided." } }],
  [
    "a value's name inside another's",
    {
      metric: { enum: ["wire_count", "total"] },
      iban: { ...text, description: "Only pass this for the 'wire_count' metric of a 'card'." },
    },
  ],
  [
    "what some values need",
    { scopes: { description: "The 'a' and 'b' scopes require method: 'wire'." } },
  ],
  [
    "another field's name",
    { objectType: text, outer: { ...flag, description: "Must be true with a linkedObjectType." } },
  ],
  [
    "a note on one choice",
    { iban: { ...text, description: "wire: the account to pay. Required." } },
  ],
  ["a code block", { tags: listOf(text) }, "Pays.\n```json\n'tags': ['a', 'b'],\n```"],
])("no rule is read from %s", (_, properties, description = "") => {
  const contract = toolWith({ properties: { ...payment, ...properties } }, { description });
  expect(findingsOf(RULE, contract)).toEqual([]);
});

const ticketFields = { filter: text, query: text, status: text, owner: text };

test.each([
  "Filter with either status or owner.",
  "Filter with query, and either status or owner.",
  "Narrow the list with one of status or owner.",
  "Results are ranked by either status or owner.",
  "Returns either status or owner.",
])("an offer demands nothing: %s", (description) => {
  expect(findingsOf(RULE, toolWith({ properties: ticketFields }, { description }))).toEqual([]);
});

test.each([
  ["Filter with status or owner, but not both.", { status: "a", owner: "b" }, {}],
  ["You must filter with either status or owner.", {}, { owner: "b" }],
])("an offer may come with a rule: %s", (description, bad, good) => {
  expectEnforced(toolWith({ properties: ticketFields }, { description }), bad, good);
});
