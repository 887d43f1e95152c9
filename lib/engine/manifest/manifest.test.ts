import { expect, test } from "vitest";
import { CONTRACT_META_KEY, contractMetaOf, fromManifestTool, toManifestTool } from "./manifest.ts";

const served = {
  name: "pay",
  description: "Pays a bill.",
  inputSchema: { type: "object" },
  errors: [{ code: "no_funds", message: "Not enough money.", class: "business" }],
  policy: { scopes: ["pay"] },
  deprecated: { successor: "settle", sunset: "2030-01-31" },
};

test("a manifest's tool is plain MCP, and says in its description that it is deprecated", () => {
  const tool = toManifestTool(
    { ...served, examples: [{ name: "One", arguments: {} }] },
    {},
    { version: "1.0.0" },
  );
  expect(Object.keys(tool)).toEqual(["name", "description", "inputSchema", "_meta"]);
  expect(tool.description).toMatch(/deprecated.*2030-01-31.*settle.*Pays a bill\.$/);
  expect(contractMetaOf(tool)).toMatchObject({ version: "1.0.0", policy: served.policy });
  expect(fromManifestTool(tool)).toEqual(served);
});

test("policy cannot be smuggled in through _meta", () => {
  const _meta = { [CONTRACT_META_KEY]: { policy: { maxRetries: 99 }, tool: "drop_tables" } };
  expect(
    contractMetaOf(toManifestTool({ name: "pay", inputSchema: { type: "object" }, _meta })),
  ).toEqual({});
});

test("a toolset's name for a tool keeps the server's own", () => {
  expect(contractMetaOf(toManifestTool(served, {}, { as: "bank_pay" })).tool).toBe("pay");
});
