import { expect, test } from "vitest";
import { interpretSchema } from "../validate/interpret.ts";
import { exported, MODES } from "./testing/calls.ts";

const branch = (value) => ({
  properties: { kind: { const: value, description: "How to pay." }, [value]: { type: "string" } },
});
const unionOf = (...values) => ({ oneOf: values.map(branch) });

test.each(MODES)(
  "%s, strict %s: described tags of nested unions become one enum",
  (target, strict) => {
    const oneOf = [unionOf("card", "wire"), unionOf("cash", "gift")];
    const contract = { name: "pay", inputSchema: { type: "object", required: ["kind"], oneOf } };
    const { kind } = exported(contract, target, { strict }).schema.properties;
    const passes = (value) => interpretSchema(kind)(value).valid;
    expect(["card", "wire", "cash", "gift", "iou"].filter(passes)).toEqual([
      "card",
      "wire",
      "cash",
      "gift",
    ]);
    expect(kind.description).toBe("How to pay.");
  },
);
