import { argumentPointer } from "../contract/arguments.ts";
import { appendPointer, getAtPointer, isWithinPointer, withValueAt } from "../json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";
import { renameField } from "./fields.ts";
import { listOr, objectOr, withKeyRenamed } from "./object-edits.ts";

/** Renames an argument in the input schema, and wherever the policy and the examples name it. */
export function renameArgument(contract: JsonObject, from: string, to: string): JsonObject {
  const fromPointer = appendPointer("", from);
  const renameMention = (mention: JsonValue): JsonValue => {
    if (typeof mention !== "string") return mention;
    if (mention === from && !to.startsWith("/")) return to;
    const pointer = argumentPointer(mention);
    if (!isWithinPointer(pointer, fromPointer)) return mention;
    return appendPointer("", to) + pointer.slice(fromPointer.length);
  };
  const renameInSchema = (schema: JsonValue): JsonValue =>
    isJsonObject(schema) ? renameField(schema, "", from, to) : schema;
  const renameInCall = (call: JsonValue): JsonValue =>
    isJsonObject(call) && !Object.hasOwn(call, to) ? withKeyRenamed(call, from, to) : call;

  const edits: [string, (value: JsonValue) => JsonValue][] = [
    ["/inputSchema", renameInSchema],
    ["/policy/confirmWhen", renameInSchema],
    ["/policy/tenantArgument", renameMention],
    ["/policy/idempotencyKeyArgument", renameMention],
    ["/policy/neverInvent", (names) => listOr(names).map(renameMention)],
  ];
  for (const [index, example] of listOr(contract.examples).entries()) {
    edits.push([`/examples/${index}/arguments`, renameInCall]);
    if (!("result" in objectOr(example))) edits.push([`/examples/${index}/failsAt`, renameMention]);
  }
  return edits.reduce((result, [pointer, edit]) => {
    const value = getAtPointer(result, pointer);
    return value === undefined ? result : withValueAt(result, pointer, edit(value));
  }, contract);
}
