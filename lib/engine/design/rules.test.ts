import { describe, expect, it } from "vitest";
import { interpretSchema } from "../validate/interpret.ts";
import { readClauses, saysMoreThanClauses, survivesClauses, writeClauses } from "./clauses.ts";
import { fieldChoicesOf } from "./field-choices.ts";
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
    const schema = addConditional(TRANSFER, [LARGE], [NEEDS_CODE]);
    expect(
      verdicts(schema, { amount: 10000 }, { amount: 10001 }, { amount: 10001, code: "C" }, {}),
    ).toEqual([true, false, true, true]);
  });

  it("goes into allOf when there is one already, and leaves no trace when removed", () => {
    const one = addConditional(TRANSFER, [LARGE], [NEEDS_CODE]);
    const two = addConditional(one, [NEEDS_CODE], [{ path: ["iban"], operator: "absent" }]);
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
