import { appendPointer } from "../json/pointer.ts";
import { isJsonObject } from "../json/value.ts";
import { type LintedTool, whileLinted } from "./tool.ts";

export interface PlacedText {
  text: string;
  pointer: string;
  isKey: boolean;
}

/** Test data and lint settings never reach a model. */
const UNSEEN_FIELDS = ["examples", "prompts", "suppressions"];

/** Every string that a model may be shown, keys included. */
export const textsOf = whileLinted(({ contract }: LintedTool): PlacedText[] => {
  const texts: PlacedText[] = [];
  const visit = (value: unknown, pointer: string): void => {
    if (typeof value === "string") texts.push({ text: value, pointer, isKey: false });
    if (!(Array.isArray(value) || isJsonObject(value))) return;
    for (const [key, member] of Object.entries(value)) {
      if (pointer === "" && UNSEEN_FIELDS.includes(key)) continue;
      const below = appendPointer(pointer, key);
      if (!/^[\w$]*$/.test(key)) texts.push({ text: key, pointer: below, isKey: true });
      visit(member, below);
    }
  };
  visit(contract, "");
  return texts;
});
