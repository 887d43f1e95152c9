import type { Example } from "../contract/types.ts";
import { type JsonObject, type JsonValue, jsonEqual } from "../json/value.ts";
import type { Violation } from "../validate/types.ts";
import { listOr, objectOr, textOr, unusedName, withKey } from "./object-edits.ts";

/** Which of an example's two payloads. */
export type PayloadSide = "arguments" | "result";

export function hasExampleOf(contract: JsonObject, side: PayloadSide, payload: JsonValue): boolean {
  return listOr(contract.examples).some((example) => jsonEqual(objectOr(example)[side], payload));
}

/** Appends examples, each under a name that no other has. */
export function addExamples(contract: JsonObject, examples: readonly Example[]): JsonObject {
  const all = [...listOr(contract.examples)];
  for (const example of examples) {
    const taken = all.map((other) => textOr(objectOr(other).name));
    all.push({ ...example, name: unusedName(example.name, taken, " ") });
  }
  return all.length === 0 ? contract : withKey(contract, "examples", all);
}

/** An example that expects what the payload gets today: to pass, or its first violation. */
export function exampleOf(
  name: string,
  side: PayloadSide,
  payload: JsonValue,
  violations: readonly Pick<Violation, "pointer">[],
): Example {
  const [first] = violations;
  return { name, [side]: payload, ...(first && { failsAt: first.pointer }) };
}
