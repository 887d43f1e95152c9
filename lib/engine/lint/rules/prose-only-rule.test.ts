import { describe, expect, test } from "vitest";
import { interpretSchema } from "../../validate/interpret.ts";
import { applyFix } from "../fix.ts";
import { findingsOf, toolWith } from "../testing/findings.ts";

const RULE = "prose-only-rule";
const text = { type: "string" };
const FIELDS = {
  method: { enum: ["wire", "card", "cash"] },
  amount: { type: "number" },
  iban: text,
  swift: text,
  email: text,
  phone: text,
  approval_code: text,
  start_date: text,
  end_date: text,
  recurring: { type: "boolean" },
  interval: text,
  limit: { type: "integer" },
  rating: { type: "integer" },
  priority: text,
  currency: text,
  memo: text,
  tags: { type: "array", items: text },
};

/** A tool that says `sentence` of one field, or in its own description. */
function saying(field, sentence, keywords = {}) {
  const described = field && { [field]: { ...FIELDS[field], description: sentence } };
  const description = field ? "Sends a payment." : `Sends a payment. ${sentence}`;
  return toolWith({ properties: { ...FIELDS, ...described }, ...keywords }, { description });
}

const wire = {
  bad: [{ method: "wire" }],
  good: [{ method: "wire", iban: "x" }, { method: "card" }, {}],
};
const large = {
  bad: [{ amount: 10_001 }],
  good: [{ amount: 10_000 }, { amount: 10_001, approval_code: "x" }],
};
const ending = {
  bad: [{ start_date: "x" }],
  good: [{}, { end_date: "x" }, { start_date: "x", end_date: "x" }],
};
const both = { email: "x", phone: "x" };

const STATED = [
  {
    ...wire,
    iban: [
      "Required when method is wire.",
      "Required if `method` is 'wire'.",
      "The recipient's IBAN (required for wire transfers).",
      "Mandatory for wire payments.",
      'Must be provided when method="wire".',
      "IBAN, needed if the method is set to wire.",
      "Only required for wires.",
      "If method is wire, this field is required.",
      "Recipient account; must be set when paying by wire.",
      "Optional, except for wire transfers.",
      "Required whenever method == wire",
      "Optional, but required for wire.",
      "Cannot be omitted for wire transfers.",
      "Wire transfers must include this.",
      "Required in the case of a wire transfer.",
      "REQUIRED for WIRE transfers",
      "Recipient IBAN - required in wire mode.",
      "You must supply this when the method is wire.",
      "Has to be present for wire.",
      "This is mandatory when sending a wire.",
      "Conditionally required: when method is wire.",
      "Recipient's account number, which is required when method is wire.",
      "IBAN (wire only, required).",
      "Required only if method equals wire.",
      "Required for method 'wire', ignored otherwise.",
      "Not needed unless method is wire.",
    ],
    method: [
      "How to pay. If wire, iban is required.",
      "How to pay. 'wire' requires iban.",
      "When set to wire, you must also provide iban.",
    ],
    tool: [
      "If method is wire, iban is required.",
      "For wire transfers, you must provide an IBAN.",
      "Wire transfers require an iban.",
      "When the method is 'wire', also pass `iban`.",
      "iban must be supplied for wire payments.",
      "Wires need an IBAN.",
      "Always include the iban when method is wire.",
      "An IBAN is mandatory if the payment method is wire.",
      "Note: iban is required only when method=wire.",
      "If method is wire then iban must not be omitted.",
      "If you choose wire, make sure to provide the iban.",
      "A wire transfer must have an iban.",
      "method=wire requires iban.",
      "Provide iban for wire transfers.",
      "A wire without an iban is rejected.",
      "Wire payments will fail without an IBAN.",
      "When method is wire the iban field is required.",
      "Whenever the method is wire, the caller has to give an iban.",
      "Note that iban is required for wire transfers.",
      "Choosing wire makes iban mandatory.",
      "For wire payments the iban is required.",
      "If method = 'wire', then 'iban' must be specified as well.",
      "Rules: (1) wire requires iban.",
      "IMPORTANT: you must set iban when using the wire method.",
      "In wire mode, iban is required.",
      "To send a wire, provide the iban.",
      "If it is a wire transfer, an iban must be included.",
    ],
  },
  {
    ...large,
    approval_code: [
      "Required when amount exceeds 10,000.",
      "Required for amounts over $10,000.",
      "Needed if amount > 10000.",
      "Mandatory above 10k.",
      "Required for transfers greater than 10000 USD.",
      "Must be given when the amount is more than 10,000.",
    ],
    amount: [
      "Amounts above 10000 require approval_code.",
      "If over 10,000, an approval code is required.",
    ],
    tool: [
      "Transfers over $10,000 require an approval code.",
      "If the amount is greater than 10000, approval_code must be provided.",
      "Any payment exceeding 10,000 needs a compliance approval code.",
      "An approval code is required for amounts above 10,000.",
      "For amounts larger than 10000 you must include approval_code.",
      "Payments of more than 10,000 must carry an approval_code.",
      "Above $10,000, approval_code is mandatory.",
      "approval_code is required once the amount goes over 10000.",
      "High-value payments (over 10,000) need an approval code.",
      "Sending more than 10000 requires approval_code.",
      "Include approval_code whenever amount is above 10,000.",
      "If amount exceeds 10,000 USD you must supply a valid approval code.",
      "Anything over 10,000 needs an approval_code from compliance.",
    ],
  },
  {
    ...ending,
    end_date: [
      "Required if start_date is provided.",
      "Must be set whenever a start date is given.",
      "Required with start_date.",
    ],
    start_date: [
      "Requires end_date.",
      "If provided, end_date must also be provided.",
      "Must be used together with end_date.",
      "Only valid together with end_date.",
      "Cannot be used without end_date.",
    ],
    tool: [
      "If you pass start_date you must also pass end_date.",
      "start_date requires end_date.",
      "When start_date is specified, end_date becomes mandatory.",
    ],
  },
  {
    bad: [{ start_date: "x" }, { end_date: "x" }],
    good: [{}, { start_date: "x", end_date: "x" }],
    tool: [
      "start_date and end_date must be provided together.",
      "Provide both start_date and end_date, or neither.",
      "Either give both start_date and end_date or omit both.",
    ],
  },
  {
    bad: [{ recurring: true }],
    good: [{}, { recurring: false }, { recurring: true, interval: "x" }],
    interval: [
      "Required when recurring is true.",
      "Required for recurring payments.",
      "Must be set if recurring is enabled.",
    ],
    recurring: ["If true, interval is required.", "When enabled, interval must be given."],
  },
  {
    bad: [both],
    good: [{ email: "x" }, { phone: "x" }],
    email: [
      "Cannot be combined with phone.",
      "Mutually exclusive with `phone`.",
      "Do not use together with phone.",
      "Must be omitted when phone is set.",
      "Not allowed if phone is provided.",
      "Leave empty when phone is given.",
      "Use this or phone, not both.",
      "Can't be set at the same time as phone.",
    ],
    tool: [
      "Provide either email or phone, but not both.",
      "Exactly one of email or phone must be given.",
      "email and phone are mutually exclusive.",
      "Only one of email and phone may be set.",
      "Never send both email and phone.",
      "You cannot specify both email and phone.",
    ],
  },
  {
    bad: [{}],
    good: [{ email: "x" }, { phone: "x" }],
    email: [
      "Required unless phone is given.",
      "Required if phone is not provided.",
      "Required when there is no phone.",
    ],
    tool: [
      "At least one of email or phone is required.",
      "Either email or phone must be supplied.",
      "You must provide an email or a phone.",
      "Requires either email or phone.",
      "One of email, phone is required.",
    ],
  },
  {
    bad: [{ method: "card", swift: "x" }],
    good: [{ method: "wire", swift: "x" }, { method: "card" }],
    swift: [
      "Only allowed when method is wire.",
      "Only for wire transfers.",
      "Must not be set unless method is wire.",
      "Not allowed for card payments.",
      "Wire transfers only.",
    ],
  },
  {
    bad: [
      { method: "wire", iban: "x" },
      { method: "wire", swift: "x" },
    ],
    good: [{ method: "wire", iban: "x", swift: "x" }],
    tool: [
      "Wire transfers need both iban and swift.",
      "If method is wire, iban and swift are required.",
      "For wire, provide iban and swift; cash needs nothing.",
      "Wire transfers additionally require the iban and swift fields.",
      "When paying by wire, both iban and swift must be filled in.",
      "Use iban and swift for wire transfers (both required).",
    ],
  },
  {
    bad: [{ limit: 0 }, { limit: 101 }],
    good: [{ limit: 1 }, { limit: 100 }],
    limit: [
      "Between 1 and 100.",
      "Page size (1-100).",
      "Must be from 1 to 100 inclusive.",
      "How many to return, 1–100.",
      "Min 1, max 100.",
      "At least 1 and at most 100.",
      "In the range [1, 100].",
      "An integer >= 1 and <= 100.",
      "Valid range: 1..100",
      "No fewer than 1, no more than 100.",
    ],
    tool: [
      "limit must be between 1 and 100.",
      "The limit ranges from 1 to 100.",
      "Keep limit between 1 and 100.",
    ],
  },
  {
    bad: [{ limit: 51 }],
    good: [{ limit: 50 }],
    limit: [
      "Cannot exceed 50.",
      "Up to 50.",
      "Maximum is 50.",
      "Must not be greater than 50.",
      "50 at most.",
      "Results per page, max. 50",
      "Values above 50 are rejected.",
      "Must be 50 or less.",
      "No more than fifty.",
      "Capped at 50.",
      "Number of rows; never more than 50.",
      "Should not go above 50.",
      "Limit (<=50)",
      "The server accepts a maximum of 50.",
      "Must stay under 51.",
    ],
    tool: ["The limit may not exceed 50.", "The maximum limit is 50."],
  },
  {
    bad: [{ rating: 6 }],
    good: [{ rating: 5 }],
    rating: ["From 1 (poor) to 5 (great).", "1 to 5 stars.", "On a scale of 1-5."],
  },
  {
    bad: [{ amount: 0 }],
    good: [{ amount: 0.01 }],
    amount: [
      "Must be positive.",
      "Must be greater than zero.",
      "A positive number.",
      "The amount, > 0.",
      "Amount to send, greater than 0.",
    ],
    tool: ["The amount must be positive."],
  },
  {
    bad: [{ amount: 7 }],
    good: [{ amount: 10 }],
    amount: ["Must be a multiple of 5.", "In increments of 5."],
  },
  {
    bad: [{ memo: "x".repeat(141) }],
    good: [{ memo: "x".repeat(140) }],
    memo: [
      "At most 140 characters.",
      "A note (max 140 chars).",
      "Keep it to 140 characters or fewer.",
      "Maximum length: 140.",
      "No longer than 140 characters.",
      "140 character limit.",
      "Must be 140 characters or shorter.",
    ],
  },
  {
    bad: [{ tags: ["a", "b", "c", "d"] }],
    good: [{ tags: ["a", "b", "c"] }],
    tags: ["Up to 3 tags.", "No more than three.", "Labels (max 3 items)."],
    tool: ["Accepts at most 3 tags."],
  },
  {
    bad: [{ tags: ["a", "a"] }],
    good: [{ tags: ["a", "b"] }],
    tags: ["Must be unique.", "No duplicates allowed."],
  },
  {
    bad: [{ priority: "other" }],
    good: [{ priority: "low" }, { priority: "medium" }, { priority: "high" }],
    priority: [
      "One of: low, medium, high.",
      "Must be 'low', 'medium' or 'high'.",
      "Priority (low|medium|high)",
      "Allowed values are low, medium and high.",
      "Can be low, medium, or high.",
      "Urgency: low / medium / high",
      "Options:\n- low: whenever\n- medium: this week\n- high: today",
      'Only "low", "medium" and "high" are accepted.',
      "Choose from low, medium, high. Defaults to low.",
      "Should be one of [low, medium, high].",
      "Set to low, medium or high.",
      "low, medium or high",
      "The ticket priority, one of low, medium, high",
      "Priority level — either low, medium or high.",
      "Accepted: low, medium, high",
      "Takes the values low, medium or high.",
      "How urgent it is. Use 'low', 'medium', or 'high'.",
      "Must be exactly one of `low`, `medium`, `high` (case-sensitive).",
      "Pick low, medium or high.",
      "How urgent. Low, medium, or high.",
    ],
    tool: [
      "priority must be one of low, medium or high.",
      "Valid priorities are low, medium and high.",
      "The priority can be 'low', 'medium' or 'high'.",
    ],
  },
  {
    bad: [{ currency: "JPY" }],
    good: [{ currency: "EUR" }],
    currency: [
      "USD, EUR or GBP.",
      "Only USD, EUR and GBP are supported.",
      "We accept USD, EUR or GBP only.",
    ],
    tool: ["Supported currencies: USD, EUR, GBP."],
  },
].flatMap(({ bad, good, ...byField }) =>
  Object.entries(byField).flatMap(([field, sentences]) =>
    sentences.map((sentence) => ({ field: field === "tool" ? "" : field, sentence, bad, good })),
  ),
);

test.each(STATED)("reads $sentence", ({ field, sentence, bad, good }) => {
  const tool = saying(field, sentence);
  const [finding] = findingsOf(RULE, tool);
  expect(finding).toBeDefined();
  expect(interpretSchema(tool.inputSchema)(finding.witness).valid).toBe(true);

  const fixed = applyFix(tool, finding.fix);
  const accepts = (value) => interpretSchema(fixed.inputSchema)(value).valid;
  expect([finding.witness, ...bad].filter(accepts)).toEqual([]);
  expect(good.filter(accepts)).toEqual(good);
  expect(findingsOf(RULE, fixed)).toEqual([]);
});

test.each([
  ["iban", "Not required for card payments."],
  ["iban", "Ignored unless method is wire."],
  ["iban", "Required by some banks."],
  ["iban", "Required for international wire transfers."],
  ["memo", "For example: rent, groceries or travel."],
  ["memo", "Shown on the statement, the receipt and the invoice."],
  ["memo", "Text over 140 characters is truncated."],
  ["priority", "A label such as low, medium or high."],
  ["priority", "Common values: low, high. Any other text is accepted too."],
  ["limit", "Defaults to 20."],
  ["limit", "Typically between 10 and 50."],
  ["limit", "Use -1 for no limit."],
  ["amount", "Only return payments greater than this."],
  ["amount", "Payments over 10,000 take two days."],
  ["email", "Use either a work or a personal address."],
  ["email", "The receipt is sent here if phone is not reachable."],
  ["currency", "An ISO 4217 code, e.g. USD or EUR."],
  ["start_date", "Must be before end_date."],
  ["", "Returns up to 100 payments."],
  ["", "Requires the payments:write scope."],
  ["", "Filter by email or phone."],
  ["", "Wire transfers need two days to clear."],
  ["", "A memo is not required for cash."],
  ["", "Payments over 10,000 need a second signature at the branch."],
  ["", "Needed for card payments: a merchant account."],
  ["memo", "Appears on the wire receipt."],
  ["memo", "Required when method is wire and the bank asks for one."],
  ["", "Required and optional fields differ by bank."],
  ["", "If the amount is over 10,000, the payment is held for review."],
  ["", "Examples:\n- limit: 500 → rows 500-549"],
])("reads no rule in %s: %s", (field, sentence) => {
  expect(findingsOf(RULE, saying(field, sentence))).toEqual([]);
});

describe("a rule that the schema enforces", () => {
  const isWire = { properties: { method: { const: "wire" } }, required: ["method"] };
  const hasIban = { required: ["iban"] };

  test.each([
    ["if and then", { if: isWire, then: hasIban }],
    ["if and else", { if: { not: isWire }, else: hasIban }],
    ["allOf", { allOf: [{ if: isWire, then: hasIban }] }],
    ["an implication", { anyOf: [{ not: isWire }, hasIban] }],
    ["a ban", { not: { ...isWire, not: hasIban } }],
    [
      "a union",
      {
        oneOf: [
          { ...isWire, required: ["method", "iban"] },
          { properties: { method: { enum: ["card", "cash"] } } },
        ],
      },
    ],
    ["dependentSchemas", { dependentSchemas: { method: { if: isWire, then: hasIban } } }],
    ["a reference", { $ref: "#/$defs/rule", $defs: { rule: { if: isWire, then: hasIban } } }],
    ["a stricter rule", hasIban],
  ])("is not reported when spelt as %s", (_, keywords) => {
    expect(findingsOf(RULE, saying("iban", "Required when method is wire.", keywords))).toEqual([]);
  });

  test.each([
    ["Between 1 and 100.", { type: "integer", exclusiveMinimum: 0, exclusiveMaximum: 101 }],
    ["Between 1 and 100.", { type: "integer", enum: [10, 50] }],
    ["Between 1 and 100.", { $ref: "shared#/$defs/Limit" }],
    ["At most 8 characters.", { type: "string", pattern: "^[a-z]{1,8}$" }],
    ["One of: asc, desc.", { type: "string", pattern: "^(asc|desc)$" }],
    [
      "One of: asc, desc.",
      { anyOf: [{ type: "string", enum: ["asc", "desc"] }, { type: "null" }] },
    ],
  ])("is not reported for %s as %j", (description, schema) => {
    const shared = { Limit: { type: "integer", minimum: 1, maximum: 100 } };
    const tool = toolWith({ properties: { order: { ...schema, description } } });
    expect(findingsOf(RULE, tool, { shared })).toEqual([]);
  });

  test("is reported when the schema enforces another threshold", () => {
    const keywords = {
      if: { properties: { amount: { minimum: 50_000 } }, required: ["amount"] },
      then: { required: ["approval_code"] },
    };
    const [{ witness }] = findingsOf(
      RULE,
      saying("approval_code", "Required above 10,000.", keywords),
    );
    expect(witness.amount).toBeGreaterThan(10_000);
    expect(witness.amount).toBeLessThan(50_000);
  });
});

const kinds = { enum: ["round_trip", "sms", "email"] };

test.each([
  [
    "Parcels heavier than 30 kg need a freight_class.",
    { weight_kg: { type: "number" }, freight_class: text },
    [{ weight_kg: 31 }],
  ],
  [
    "SMS needs phone, round trips need return_date.",
    { kind: kinds, phone: text, return_date: text },
    [{ kind: "sms" }, { kind: "round_trip" }],
  ],
  [
    "Round trips have to specify a return date.",
    { kind: kinds, return_date: text },
    [{ kind: "round_trip" }],
  ],
  [
    "Wire transfers require iban.",
    { transfer_type: text, iban: text },
    [{ transfer_type: "wire" }],
  ],
  ["Large transfers require iban.", { transfer_type: text, iban: text }, []],
  [
    "rail must be 'ach' or 'wire'. For wires provide iban.",
    { rail: text, iban: text },
    [{ rail: "wire" }, {}],
  ],
  [
    "The discount can be at most 50 percent.",
    { discount_percent: { type: "integer" } },
    [{ discount_percent: 51 }],
  ],
  ["Changes the labels (replace, add, or remove).", { labels: text }, []],
])("in a tool's description, reads %s", (description, properties, witnesses) => {
  const findings = findingsOf(RULE, toolWith({ properties }, { description }));
  expect(findings.map(({ witness }) => witness)).toMatchObject(witnesses);
});

test("shows a whole call for a rule inside a list", () => {
  const quantity = { type: "integer", description: "At least 1." };
  const lines = { type: "array", items: { type: "object", properties: { quantity } } };
  const [finding] = findingsOf(RULE, toolWith({ properties: { lines } }));
  expect(finding.witness.lines[0].quantity).toBeLessThan(1);
  expect(finding.pointer).toBe(
    "/inputSchema/properties/lines/items/properties/quantity/description",
  );
});

test("a fix keeps null, and uses the keywords of the declared dialect", () => {
  const sort = { type: ["string", "null"], description: "One of: asc, desc." };
  const [choices] = findingsOf(RULE, toolWith({ properties: { sort } }));
  expect(choices.fix.edits[0].value).toEqual(["asc", "desc", null]);

  const old = saying("start_date", "Requires end_date.", {
    $schema: "http://json-schema.org/draft-07/schema#",
  });
  const fixed = applyFix(old, findingsOf(RULE, old)[0].fix);
  expect(fixed.inputSchema.dependencies).toEqual({ start_date: ["end_date"] });
});
