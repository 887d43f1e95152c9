import { isJsonObject } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { wordsOf } from "../../text/words.ts";
import { closingKeywordFor, isOldDraft } from "../closing.ts";
import { listAt, type Place, propertiesOf, requiredOf, typesOf, wholeOf } from "../places.ts";
import type { LintedTool } from "../tool.ts";
import type { Edit, Fix } from "../types.ts";
import { type Fields, foreignTo, type Union } from "./branches.ts";
import { tagExamples } from "./tag-examples.ts";

const TAG_NAMES = ["kind", "variant", "branch_kind"];

/** Gives each object branch a required discriminator, and shuts out the other branches' fields. */
export function separate(tool: LintedTool, place: Place, union: Union): Fix | undefined {
  const written = listAt(place.schema, union.keyword).filter(isJsonObject);
  if (written.length !== union.branches.length) return undefined;
  const isOperation = (index: number): boolean =>
    (union.branches[index]?.fields.named.size ?? 0) > 0;
  const mayHoldObjects = (branch: SchemaObject): boolean =>
    branch.type === undefined || typesOf(branch).includes("object");
  if (written.some((branch, index) => mayHoldObjects(branch) !== isOperation(index)))
    return undefined;
  if (written.filter(mayHoldObjects).length < 2) return undefined;

  const isTaken = (name: string): boolean =>
    [union.common, ...union.branches.map(({ fields }) => fields)].some(({ named }) =>
      named.has(name),
    );
  const tag = union.discriminator ?? TAG_NAMES.find((name) => !isTaken(name));
  const isNewTag = union.discriminator === undefined;
  // What a reference leads to may be closed, and an enclosing object may be too.
  const isOutOfReach = written.some(
    (branch) => branch.$ref !== undefined || branch.allOf !== undefined,
  );
  const isInsideAnother = wholeOf(place) !== place && union.common.declared.size > 0;
  if (tag === undefined || (isOutOfReach && (isNewTag || isOldDraft(place.document))))
    return undefined;
  if (isNewTag && isInsideAnother) return undefined;

  const labels = labelsFor(written, union);
  const branches = written.map((branch, index) => {
    const fields = union.branches[index]?.fields;
    if (!fields || !isOperation(index)) return branch;
    const tagged = isNewTag
      ? withFields(branch, { [tag]: { const: labels[index] ?? "" } })
      : branch;
    const isRequired = fields.required.has(tag) || union.common.required.has(tag);
    const required: SchemaObject = isRequired ? {} : { required: [tag, ...requiredOf(branch)] };
    return closed({ ...tagged, ...required }, fields, place, union);
  });

  const edits: Edit[] = [{ pointer: `${place.pointer}/${union.keyword}`, value: branches }];
  if (isNewTag && union.common.declared.size > 0) {
    const value = { enum: labels.filter((_, index) => isOperation(index)) };
    edits.push({ pointer: `${place.pointer}/properties/${tag}`, value });
  }
  if (isNewTag) edits.push(...tagExamples(tool, place, union, { name: tag, labels }));
  const title = isNewTag
    ? `Add the discriminator "${tag}" and close the branches`
    : "Close the branches";
  return { title, edits };
}

function withFields(branch: SchemaObject, fields: SchemaObject): SchemaObject {
  return { ...branch, properties: { ...fields, ...propertiesOf(branch) } };
}

/** A branch that shares its object with other fields cannot be closed, so it forbids by name. */
function closed(branch: SchemaObject, fields: Fields, place: Place, union: Union): SchemaObject {
  const standsAlone =
    union.common.named.size === 0 &&
    [...fields.required].every((name) => fields.declared.has(name)) &&
    closingKeywordFor({ ...place, schema: branch }) === "additionalProperties";
  if (standsAlone) return { ...branch, additionalProperties: false };
  const forbidden = Object.fromEntries(foreignTo(union, fields).map((name) => [name, false]));
  return { ...branch, properties: { ...propertiesOf(branch), ...forbidden } };
}

/** Each branch is named after its title, or else its first field that no other branch has. */
function labelsFor(written: SchemaObject[], { branches }: Union): string[] {
  const taken = new Set<string>();
  return branches.map(({ fields }, index) => {
    const isOwn = (name: string): boolean =>
      branches.every((other) => other.fields === fields || !other.fields.named.has(name));
    const source = written[index]?.title ?? [...fields.named].find(isOwn) ?? "option";
    const base = wordsOf(String(source)).join("_") || "option";
    const label = taken.has(base) ? `${base}_${index + 1}` : base;
    taken.add(label);
    return label;
  });
}
