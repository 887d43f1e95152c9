import { appendPointer } from "../../json/pointer.ts";
import { getOwn, isJsonObject, type JsonValue } from "../../json/value.ts";
import type { Place } from "../places.ts";
import type { LintedTool } from "../tool.ts";
import type { Edit } from "../types.ts";
import { foreignTo, type Union } from "./branches.ts";

type Located = { value: JsonValue | undefined; pointer: string };

/** Writes a new discriminator into the example calls, wherever their fields show the branch. */
export function tagExamples(
  tool: LintedTool,
  { path }: Place,
  union: Union,
  tag: { name: string; labels: string[] },
): Edit[] {
  const calls: Located[] = tool
    .entriesOf("examples")
    .map(({ entry, pointer }) => ({ value: entry.arguments, pointer: `${pointer}/arguments` }));
  const values = path.reduce((found, step) => found.flatMap((one) => below(one, step)), calls);
  return values.flatMap(({ value, pointer }) => {
    if (!isJsonObject(value)) return [];
    const holds = (name: string): boolean => Object.hasOwn(value, name);
    const index = union.branches.findIndex(
      ({ fields }) => [...fields.named].some(holds) && !foreignTo(union, fields).some(holds),
    );
    return index < 0
      ? []
      : [{ pointer: appendPointer(pointer, tag.name), value: tag.labels[index] }];
  });
}

/** A number in a place's path stands for every member of a list or a map. */
function below({ value, pointer }: Located, step: string | number): Located[] {
  if (typeof step === "string") {
    return isJsonObject(value)
      ? [{ value: getOwn(value, step), pointer: appendPointer(pointer, step) }]
      : [];
  }
  const members = Array.isArray(value) || isJsonObject(value) ? Object.entries(value) : [];
  return members.map(([key, member]) => ({ value: member, pointer: appendPointer(pointer, key) }));
}
