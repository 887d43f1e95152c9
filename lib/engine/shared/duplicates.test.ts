import { describe, expect, test } from "vitest";
import { hasCorpus, realServers } from "../../testing/corpus.ts";
import { diffContracts } from "../diff/contracts.ts";
import { findDuplicates } from "./duplicates.ts";
import { extractType } from "./extract.ts";

const text = { type: "string" };
const money = (description, fields = {}) => ({
  description,
  type: "object",
  properties: { amount: { type: "number" }, currency: text, ...fields },
});
const tool = (name, properties, keywords = {}) => ({
  server: "shop",
  contract: { name, inputSchema: { type: "object", properties, ...keywords } },
});
const tools = [
  tool("pay", { unit_price: money("What to pay.") }),
  tool("refund", { refund_price: { ...money("What to give back."), default: {} } }),
  tool("quote", { price: money("The quote.") }),
  tool("tip", { price: money("The tip.", { amount: { type: "integer" } }) }),
];

function expectCallersUnaffected(before, { name, schema, tools: rewritten }) {
  for (const { contract } of rewritten) {
    const original = before.find((other) => other.contract.name === contract.name).contract;
    expect(JSON.stringify(contract)).toContain(`shared#/$defs/${name}`);
    const { changes } = diffContracts(original, contract, { shared: { [name]: schema } });
    expect(changes.filter(({ id }) => id !== "schema-respelled")).toEqual([]);
  }
}

test("clusters copies whatever their descriptions, with drifted ones beside them", () => {
  expect(findDuplicates(tools)).toMatchObject([
    {
      name: "Price",
      toolCount: 4,
      variants: [
        { uses: [{ tool: "pay" }, { tool: "refund" }, { tool: "quote" }], differences: [] },
        {
          uses: [{ tool: "tip" }],
          differences: ['has type "integer" instead of "number" on "amount"'],
        },
      ],
    },
  ]);
});

test("a plain shape is a copy only under the same name", () => {
  const groups = findDuplicates([
    tool("a", { owner: text, title: text }),
    tool("b", { owner: text, body: text }),
  ]);
  expect(groups.map(({ name }) => name)).toEqual(["Owner"]);
});

test("extraction rewrites only exact copies, keeps what each use said, and changes no call", () => {
  const [group] = findDuplicates(tools);
  const extraction = extractType(tools, { variantId: group.id, name: "Money" });
  expect(extraction.tools.map(({ contract }) => contract.name)).toEqual(["pay", "refund", "quote"]);
  expect(extraction.tools[1].contract.inputSchema.properties.refund_price).toEqual({
    $ref: "shared#/$defs/Money",
    description: "What to give back.",
    default: {},
  });
  expectCallersUnaffected(tools, extraction);
});

test("a shape that uses local definitions is extracted with them written out", () => {
  const local = (name) =>
    tool(
      name,
      { price: money("A sum.", { currency: { $ref: "#/$defs/Code" } }) },
      { $defs: { Code: { enum: ["EUR"] } } },
    );
  const both = [local("pay"), local("refund")];
  const extraction = extractType(both, { variantId: findDuplicates(both)[0].id, name: "Money" });
  expect(extraction.schema.properties.currency).toEqual({ enum: ["EUR"] });
  expectCallersUnaffected(both, extraction);
});

test("extraction refuses a taken name and a shape that is gone", () => {
  const variantId = findDuplicates(tools)[0].id;
  expect(() =>
    extractType(tools, { variantId, name: "Money" }, { shared: { Money: text } }),
  ).toThrow(/another shape/);
  expect(() => extractType([], { variantId, name: "Money" })).toThrow(/List the duplicates again/);
});

describe.runIf(hasCorpus)("on GitHub's server", () => {
  test("offers owner, repo and the paging parameters, and each extraction changes no call", () => {
    const { tools: listed } = realServers().find(({ name }) => name === "github");
    const github = listed.map((contract) => ({ server: "github", contract }));
    const widest = findDuplicates(github).slice(0, 8);
    const names = ["Owner", "Repo", "Page", "PerPage"];
    expect(widest.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
    for (const { id, name } of widest.filter((group) => names.includes(group.name))) {
      expectCallersUnaffected(github, extractType(github, { variantId: id, name }));
    }
  });
});
