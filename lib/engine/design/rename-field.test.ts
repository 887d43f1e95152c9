import { expect, it } from "vitest";
import { renameField } from "./rename-field.ts";

/** Renaming must give, key for key, the document that would have been written with the new name. */
function expectRenamed(documentWith, root, owner) {
  const renamed = renameField(documentWith("code"), { root, owner }, "code", "a/b c");
  expect(JSON.stringify(renamed)).toBe(JSON.stringify(documentWith("a/b c")));
}

const segment = (name) => name.replace("/", "~1");

it("follows an argument into rules, examples, policy and suppressions, and leaves namesakes alone", () => {
  const contractWith = (name) => ({
    inputSchema: {
      properties: {
        [name]: { type: "string" },
        payee: { properties: { code: {} }, required: ["code"] },
      },
      if: { required: ["payee"] },
      then: { required: [name] },
      oneOf: [{ $ref: "#/$defs/Wire" }],
      dependentRequired: { [name]: ["payee"], payee: [name] },
      $defs: { Wire: { required: [name] } },
    },
    examples: [
      { arguments: { [name]: 1, payee: { code: 2 } }, failsAt: `/${segment(name)}` },
      { arguments: {}, result: { code: 1 }, failsAt: "/code" },
    ],
    policy: { neverInvent: [name, "/payee/code"], confirmWhen: { required: [name] } },
    suppressions: [
      { pointer: `/inputSchema/properties/${segment(name)}/type` },
      { pointer: "/inputSchema/properties/payee/properties/code" },
      { rule: "open-object" },
    ],
  });
  expectRenamed(contractWith, "/inputSchema", "/inputSchema");
});

it("follows a nested field into the rules of the objects around it", () => {
  const contractWith = (name) => {
    const aboutPayee = { properties: { payee: { properties: { [name]: { const: "US" } } } } };
    return {
      inputSchema: {
        properties: { code: {}, payee: { anyOf: [{ $ref: "#/$defs/Party" }, { type: "null" }] } },
        if: aboutPayee,
        $defs: { Party: { properties: { [name]: {}, agent: { $ref: "#/$defs/Party" } } } },
      },
      examples: [{ arguments: { code: 1, payee: { [name]: 2, agent: { [name]: 3 } } } }],
      policy: { tenantArgument: `/payee/${segment(name)}`, confirmWhen: aboutPayee },
    };
  };
  expectRenamed(contractWith, "/inputSchema", "/inputSchema/$defs/Party");
});

it("follows a field of a result's items into the examples", () => {
  const contractWith = (name) => ({
    outputSchema: { properties: { rows: { items: { properties: { [name]: {} } } } } },
    examples: [
      {
        arguments: { rows: [{ code: 1 }] },
        result: { rows: [{ [name]: 1 }, { [name]: 2 }] },
        failsAt: `/rows/1/${segment(name)}`,
      },
    ],
  });
  expectRenamed(contractWith, "/outputSchema", "/outputSchema/properties/rows/items");
});

it("keeps references that lead through the field", () => {
  const contractWith = (name) => ({
    inputSchema: {
      properties: {
        [name]: { items: { type: "string" } },
        other: { $ref: `#/properties/${encodeURI(segment(name))}/items` },
      },
    },
  });
  expectRenamed(contractWith, "/inputSchema", "/inputSchema");
});

it("renames in a shared type, whose `examples` are no contract's", () => {
  const typeWith = (name) => ({ properties: { [name]: {} }, examples: [{ result: { code: 1 } }] });
  expectRenamed(typeWith, "", "");
});
