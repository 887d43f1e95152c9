import { diffContracts } from "../contracts.ts";

export const text = { type: "string" };
export const number = { type: "number" };

export function object(properties, rest = {}) {
  return { type: "object", properties, ...rest };
}

export function closed(properties, rest = {}) {
  return object(properties, { additionalProperties: false, ...rest });
}

export function tagged(kind, properties = {}, rest = {}) {
  const required = ["kind", ...Object.keys(properties)];
  return closed({ kind: { const: kind }, ...properties }, { required, ...rest });
}

export function tool(fields = {}) {
  return { name: "transfer_funds", inputSchema: { type: "object" }, ...fields };
}

export function diffInputs(before, after, options = {}) {
  return diffContracts(tool({ inputSchema: before }), tool({ inputSchema: after }), options);
}

export function diffOutputs(before, after, options = {}) {
  return diffContracts(tool({ outputSchema: before }), tool({ outputSchema: after }), options);
}

/** Each change as "severity id", in a stable order. */
export function summary({ changes }) {
  return changes.map(({ id, severity }) => `${severity} ${id}`).sort();
}
