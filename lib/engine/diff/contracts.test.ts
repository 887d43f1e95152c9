import { describe, expect, test } from "vitest";
import { corpusPath, fieldFault, hasCorpus, readJsonLines } from "../../testing/corpus.ts";
import { getAtPointer } from "../json/pointer.ts";
import { interpretSchema } from "../validate/interpret.ts";
import { CHANGE_KINDS } from "./catalogue.ts";
import { diffContracts } from "./contracts.ts";
import { nextVersion } from "./semver.ts";
import { diffServerSettings, diffToolsets } from "./settings.ts";
import { diffSharedType } from "./shared-type.ts";
import { number, object, summary, text, tool } from "./testing/tools.ts";
import { diffToolLists } from "./tool-lists.ts";

const error = { code: "no_funds", message: "Not enough money.", class: "business" };

test("key order is the same", () => {
  const before = tool({
    description: "A.",
    inputSchema: object({ a: text, b: { minimum: 1, ...number } }),
  });
  const after = {
    inputSchema: { properties: { b: { ...number, minimum: 1 }, a: text }, type: "object" },
    description: "A.",
    name: before.name,
  };
  expect(diffContracts(before, after)).toEqual({ verdict: "same", changes: [] });
});

test.each([
  [{}, { name: "send_money" }, "breaking tool-renamed"],
  [{ description: "A." }, { description: "B." }, "review description-changed"],
  [{ description: null }, {}, "safe schema-respelled"],
  [{ annotations: { readOnlyHint: true } }, {}, "review no-longer-read-only"],
  [{}, { annotations: { destructiveHint: false } }, "review annotation-changed"],
  [{}, { policy: { scopes: ["pay"] } }, "breaking scope-added"],
  [{ policy: { scopes: ["pay"] } }, {}, "review scope-removed"],
  [{ policy: { scopes: ["a", "b"] } }, { policy: { scopes: ["b", "a"] } }, "safe schema-respelled"],
  [{}, { policy: { timeoutMs: 5 } }, "review policy-changed"],
  [{}, { errors: [error] }, "review error-added"],
  [{ errors: [error] }, {}, "review error-removed"],
  [{ errors: [error] }, { errors: [{ ...error, class: "transient" }] }, "review error-changed"],
  [{}, { deprecated: { successor: "pay" } }, "review deprecation-changed"],
  [{}, { examples: [{ name: "One", arguments: {} }] }, "safe tests-changed"],
  [
    {},
    { suppressions: [{ rule: "open-object", reason: "A map." }] },
    "review suppressions-changed",
  ],
  [{}, { _meta: { team: "a" } }, "review field-changed"],
  [{}, { constructor: 1 }, "review field-changed"],
  [{}, { outputSchema: object({ a: text }) }, "safe output-schema-added"],
  [{ outputSchema: object({ a: text }) }, {}, "breaking output-schema-removed"],
])("%j to %j is %s", (before, after, expected) => {
  expect(summary(diffContracts(tool(before), tool(after)))).toEqual([expected]);
});

test("a witness borrows from the contract's examples", () => {
  const examples = [{ name: "Rent", arguments: { payee: "Harbour Lettings", amount: 900 } }];
  const version = (amount) =>
    tool({
      inputSchema: object({ payee: text, amount }, { required: ["payee", "amount"] }),
      examples,
    });
  const [change] = diffContracts(version(number), version({ ...number, maximum: 500 })).changes;
  expect(change.witness).toEqual({ payee: "Harbour Lettings", amount: 501 });
});

test("the next version follows from the verdict", () => {
  const next = ["same", "safe", "review", "unknown", "breaking"].map((verdict) =>
    nextVersion("1.2.3", verdict),
  );
  expect(next).toEqual(["1.2.4", "1.3.0", "1.3.0", "2.0.0", "2.0.0"]);
});

describe("shared types", () => {
  const sharedWith = (currency) => ({
    $defs: {
      Currency: { enum: currency },
      Money: object({ currency: { $ref: "#/$defs/Currency" } }),
    },
  });
  const [wide, narrow] = [sharedWith(["EUR", "USD"]), sharedWith(["EUR"])];
  const usesMoney = object({ fee: { $ref: "shared#/$defs/Money" } });

  test("an unedited tool is judged by the types it uses, as input or as output", () => {
    const options = { beforeShared: wide, shared: narrow };
    const caller = tool({ inputSchema: usesMoney });
    expect(diffContracts(caller, caller, options).changes).toMatchObject([
      {
        severity: "breaking",
        pointer: "/inputSchema/properties/fee",
        sharedType: { name: "Currency", pointer: "/enum" },
        witness: { fee: { currency: "USD" } },
      },
    ]);
    const reader = tool({ outputSchema: usesMoney });
    expect(diffContracts(reader, reader, options).verdict).toBe("safe");
  });

  test("a type in the confirmation condition changes the policy", () => {
    const guarded = tool({ policy: { confirmWhen: usesMoney } });
    expect(
      summary(diffContracts(guarded, guarded, { beforeShared: wide, shared: narrow })),
    ).toEqual(["review policy-changed"]);
  });

  test("a type alone breaks whichever way it moves", () => {
    expect(summary(diffSharedType("Currency", wide, narrow))).toEqual(["breaking choices-removed"]);
    expect(summary(diffSharedType("Money", narrow, wide))).toEqual(["breaking choices-added"]);
    expect(diffSharedType("Money", wide, wide).verdict).toBe("same");
  });
});

describe("lists of tools", () => {
  const getOrder = {
    name: "get_order",
    description: "Reads one order by its id.",
    inputSchema: object({ id: text }),
  };
  const cancel = {
    name: "cancel_shipment",
    description: "Stops a parcel.",
    inputSchema: object({ id: text }),
  };
  const statuses = (before, after) =>
    diffToolLists(before, after).tools.map(
      ({ name, status, verdict }) => `${name} ${status} ${verdict}`,
    );

  test("a tool that resembles a removed one is a rename", () => {
    expect(statuses([getOrder], [{ ...getOrder, name: "fetch_order" }])).toEqual([
      "fetch_order renamed breaking",
    ]);
  });

  test("equal parameters alone are not", () => {
    expect(statuses([getOrder], [cancel])).toEqual([
      "get_order removed breaking",
      "cancel_shipment added safe",
    ]);
  });

  test("a toolset is compared by the names that it serves", () => {
    const set = (...tools) => ({ tools });
    const order = { server: "shop", tool: "get_order" };
    expect(summary(diffToolsets(set(order), set({ ...order, as: "order" })))).toEqual([
      "breaking tool-removed",
      "safe tool-added",
    ]);
    expect(summary(diffToolsets(set(order), set({ ...order, server: "mall" })))).toEqual([
      "breaking tool-replaced",
    ]);
  });

  test("a server's settings need review", () => {
    expect(summary(diffServerSettings({}, { owners: ["@payments"] }))).toEqual([
      "review setting-changed",
    ]);
  });
});

test.each([
  ["parameter-renamed", "breaking parameter-renamed"],
  ["description-changed-after-approval", "review description-changed"],
])("the field fault %s is caught", (id, expected) => {
  const fault = fieldFault(id);
  expect(summary(diffContracts(fault.tool, fault.after))).toContain(expected);
});

test.runIf(hasCorpus)("real edits are all decided, each break with a witness", () => {
  const edits = readJsonLines(corpusPath("real-tools/history.jsonl"));
  expect(edits).toHaveLength(439);
  for (const { before, after } of edits) {
    for (const change of diffContracts(before, after).changes) {
      expect(change.severity).not.toBe("unknown");
      expect(CHANGE_KINDS).toHaveProperty([change.id]);
      expect(
        getAtPointer(after, change.pointer) ?? getAtPointer(before, change.pointer),
      ).toBeDefined();
      if (change.severity !== "breaking" || change.side !== "input") continue;
      expect(interpretSchema(before.inputSchema)(change.witness).valid).toBe(true);
    }
  }
});
