import { describe, expect, it } from "vitest";
import { describeLimit } from "../../testing/limits.ts";
import { interpretSchema } from "../validate/interpret.ts";
import {
  clashes,
  readClauses,
  saysMoreThanClauses,
  survivesClauses,
  writeClauses,
} from "./clauses.ts";
import { fieldChoicesOf, writeCondition } from "./field-choices.ts";
import {
  addBranch,
  addConditional,
  addDependency,
  addUnion,
  proposeBranches,
  readRules,
  removeRule,
  selectorsAmong,
  writeBranch,
  writeDependency,
} from "./rules.ts";

const TRANSFER = {
  type: "object",
  properties: {
    kind: { type: "string", enum: ["internal", "wire", "cheque"] },
    amount: { type: "number" },
    code: { type: "string" },
    account: { type: "string" },
    iban: { type: "string" },
  },
  additionalProperties: false,
};
const FIELDS = fieldChoicesOf(TRANSFER, {});
const LARGE = { path: ["amount"], operator: "above", value: 10000 };
const NEEDS_CODE = { path: ["code"], operator: "present" };

function verdicts(schema, ...calls) {
  return calls.map((call) => interpretSchema(schema)(call).valid);
}

describe("a when-then rule", () => {
  it("applies above the threshold, and not when the field is left out", () => {
    const schema = addConditional(TRANSFER, [LARGE], [NEEDS_CODE], FIELDS);
    expect(
      verdicts(schema, { amount: 10000 }, { amount: 10001 }, { amount: 10001, code: "C" }, {}),
    ).toEqual([true, false, true, true]);
  });

  it("does not take null for a large amount, nor for a payee", () => {
    const orNull = (schema) => ({ anyOf: [schema, { type: "null" }] });
    const payee = { type: "object", properties: { name: { type: ["string", "null"] } } };
    const object = { properties: { amount: orNull({ type: "number" }), payee: orNull(payee) } };
    const fields = fieldChoicesOf(object, {});
    const large = addConditional(object, [LARGE], [NEEDS_CODE], fields);
    expect(verdicts(large, { amount: null }, { amount: 10001 })).toEqual([true, false]);
    expect(readClauses(large.if, "condition")).toEqual([LARGE]);
    expect(saysMoreThanClauses(large.if, "condition")).toBe(false);
    expect(writeCondition(large.if, [NEEDS_CODE], fields)).toEqual({ required: ["code"] });

    const isBank = { path: ["payee", "name"], operator: "matches", value: "Bank" };
    const bank = addConditional(object, [isBank], [NEEDS_CODE], fields);
    expect(
      verdicts(bank, { payee: null }, { payee: { name: null } }, { payee: { name: "A Bank" } }),
    ).toEqual([true, true, false]);
  });

  it("goes into allOf when there is one already, and leaves no trace when removed", () => {
    const one = addConditional(TRANSFER, [LARGE], [NEEDS_CODE], FIELDS);
    const two = addConditional(one, [NEEDS_CODE], [{ path: ["iban"], operator: "absent" }], FIELDS);
    expect(verdicts(two, { amount: 10001 }, { code: "C", iban: "I" }, { iban: "I" })).toEqual([
      false,
      false,
      true,
    ]);
    expect(removeRule(two, readRules(two)[1])).toEqual(one);
    expect(removeRule(one, readRules(one)[0])).toEqual(TRANSFER);
  });
});

describe("clauses", () => {
  it.each(["condition", "demand"])("read back as they were written, in a %s", (role) => {
    const clauses = [
      LARGE,
      { path: ["kind"], operator: "is-one-of", value: ["wire"] },
      { path: ["payee", "country"], operator: "is-not", value: "US" },
      { path: ["iban"], operator: "absent" },
      NEEDS_CODE,
    ];
    expect(readClauses(writeClauses({}, clauses, role), role)).toEqual(clauses);
  });

  it("can rule out several values of one field", () => {
    const clauses = ["wire", "cheque"].map((value) => ({
      path: ["kind"],
      operator: "is-not",
      value,
    }));
    const condition = writeClauses({}, clauses, "condition");
    expect(verdicts(condition, { kind: "wire" }, { kind: "cheque" }, { kind: "internal" })).toEqual(
      [false, false, true],
    );
    expect(readClauses(condition, "condition")).toEqual(clauses);
  });

  it("clash where the schema has room for only one of them", () => {
    const isClashing = (other) => clashes(LARGE, [LARGE, { ...LARGE, ...other }]);
    expect(isClashing({ value: 5 })).toBe(true);
    expect(isClashing({ operator: "absent" })).toBe(true);
    expect(isClashing({ operator: "below" })).toBe(false);
    expect(isClashing({ path: ["fee"], value: 5 })).toBe(false);
  });

  it("own up to a condition on a field's type", () => {
    expect(saysMoreThanClauses({ properties: { id: { type: "string" } } }, "condition")).toBe(true);
  });

  it("show an if without required for what it is", () => {
    const condition = { properties: { amount: { exclusiveMinimum: 10000 } } };
    expect(readClauses(condition, "condition")).toEqual([{ ...LARGE, orMissing: true }]);
    expect(survivesClauses(condition, "condition")).toBe(true);
  });

  it("keep, and own up to, what they cannot say", () => {
    const demand = { properties: { code: { minLength: 4 } }, required: ["code"], minProperties: 2 };
    expect(saysMoreThanClauses(demand, "demand")).toBe(true);
    expect(writeClauses(demand, [], "demand")).toEqual({
      properties: { code: { minLength: 4 } },
      minProperties: 2,
    });
  });
});

describe("an if-one-then-another rule", () => {
  it("requires the second only with the first, and can be pointed at another field", () => {
    const schema = addDependency(TRANSFER, "iban", ["code"]);
    expect(verdicts(schema, {}, { iban: "I" }, { iban: "I", code: "C" })).toEqual([
      true,
      false,
      true,
    ]);
    expect(
      writeDependency(schema, readRules(schema)[0], "account", ["code"]).dependentRequired,
    ).toEqual({ account: ["code"] });
  });
});

describe("an either-or rule", () => {
  const [internal, wire] = proposeBranches(selectorsAmong(FIELDS)[0]);
  const schema = addUnion(TRANSFER, [
    { ...internal, fields: ["account"] },
    { ...wire, fields: ["iban"] },
  ]);

  it("accepts each option and refuses a mix", () => {
    expect(
      verdicts(
        schema,
        { kind: "internal", account: "A" },
        { kind: "wire", iban: "I" },
        { kind: "wire", iban: "I", account: "A" },
        { kind: "wire" },
      ),
    ).toEqual([true, true, false, false]);
  });

  it("works without a field that tells the options apart", () => {
    const branches = proposeBranches(undefined).map((branch, index) => ({
      ...branch,
      fields: [["account", "iban"][index]],
    }));
    expect(
      verdicts(addUnion(TRANSFER, branches), { account: "A" }, { account: "A", iban: "I" }, {}),
    ).toEqual([true, false, false]);
  });

  it("refuses in the other options what one comes to require", () => {
    const [rule] = readRules(schema);
    const clauses = [...readClauses(schema.oneOf[1], "demand"), NEEDS_CODE];
    const edited = writeBranch(schema, rule, "/oneOf/1", clauses);
    expect(
      verdicts(
        edited,
        { kind: "wire", iban: "I", code: "C" },
        { kind: "internal", account: "A", code: "C" },
      ),
    ).toEqual([true, false]);
  });

  it("leaves null allowed where it was", () => {
    const nullable = addUnion({ ...TRANSFER, type: ["object", "null"] }, [internal, wire]);
    expect(verdicts(nullable, null, { kind: "wire" }, {})).toEqual([true, true, false]);
  });

  it("does not edit the shared type that an option refers to", () => {
    const [rule] = readRules({ oneOf: [{ $ref: "#/$defs/Wire" }] });
    expect(rule.branches).toEqual(["/oneOf/0"]);
  });

  it("gives a new option the value that no other has", () => {
    const three = addBranch(schema, readRules(schema)[0], FIELDS);
    expect(
      verdicts(
        three,
        { kind: "cheque" },
        { kind: "cheque", iban: "I" },
        { kind: "wire", iban: "I" },
      ),
    ).toEqual([true, false, true]);
  });
});

describeLimit("Designer / Values of the field that tells an either-or's options apart", () => {
  it.each([
    [12, 12],
    [13, 2],
  ])("proposes for %i values %i options", (count, options) => {
    const kind = { enum: Array.from({ length: count }, (_, index) => index) };
    const [selector] = selectorsAmong(fieldChoicesOf({ properties: { kind } }, {}));
    expect(proposeBranches(selector)).toHaveLength(options);
  });
});

describe("the rules of a nested object", () => {
  const owner = "/properties/allOf/items";
  const around = (items) => ({ properties: { allOf: { items } }, required: ["code"] });

  it("are removed without the object, even one that says nothing else", () => {
    const root = around({ dependentRequired: { iban: ["code"] } });
    expect(readRules(root)).toEqual([]);
    expect(removeRule(root, readRules(root, owner)[0])).toEqual(around({}));
  });

  it("keep options apart by that object's own required fields", () => {
    const root = around({ oneOf: [{}, { required: ["iban"] }] });
    const [rule] = readRules(root, owner);
    expect(writeBranch(root, rule, rule.branches[0], [NEEDS_CODE])).toEqual(
      around({
        oneOf: [{ required: ["code"] }, { required: ["iban"], properties: { code: false } }],
      }),
    );
  });
});
