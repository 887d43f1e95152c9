import type { SharedDefinitions } from "../contract/types.ts";
import { getAtPointer } from "../json/pointer.ts";
import { getOwn, type JsonValue, jsonEqual } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { parseSharedReference, pointerOfFragment } from "../shared/references.ts";
import type { Clause, Operator, Role } from "./clauses.ts";
import { type FieldKind, readFieldType, setNullable } from "./field-types.ts";
import { declaredFields, localTargetOf, readFields } from "./fields.ts";
import { listOr, objectOr } from "./object-edits.ts";

/** A field as a rule or a generated form sees it, with references followed. */
export interface FieldChoice {
  path: string[];
  kind: FieldKind;
  required: boolean;
  /** The values that it can take, where they can be listed. */
  values: JsonValue[];
}

export interface ResolvedField extends FieldChoice {
  schema: SchemaObject;
}

/** These run in the page itself, and a recursive type would multiply its fields at every level. */
const MAX_DEPTH = 3;
const MOST_NESTED_FIELDS = 300;
const LONGEST_REFERENCE_CHAIN = 32;

/** The fields of an object schema, then those of the objects inside it. */
export function fieldChoicesOf(root: SchemaObject, shared: SharedDefinitions): ResolvedField[] {
  let room = MOST_NESTED_FIELDS;
  const visit = (
    path: string[],
    field: Schema,
    required: boolean,
    isShared: boolean,
  ): ResolvedField[] => {
    const resolved = resolve(field, isShared ? { $defs: shared } : root, shared, isShared);
    const { schema } = resolved;
    const type = readFieldType(schema);
    const kind = type === undefined || type.kind === "reference" ? "any" : type.kind;
    const values = kind === "boolean" ? [true, false] : listOr(schema.enum);
    const children = path.length < MAX_DEPTH && room > 0 ? readFields(schema).slice(0, room) : [];
    room -= children.length;
    return [
      { path, kind, required, values, schema },
      ...children.flatMap((child) =>
        visit([...path, child.name], child.schema, required && child.required, resolved.isShared),
      ),
    ];
  };
  return declaredFields(root).flatMap(({ name, schema, required }) =>
    visit([name], schema, required, false),
  );
}

/** What a use says of a type, such as its description, wins over what the type says. */
function resolve(
  field: JsonValue,
  document: SchemaObject,
  shared: SharedDefinitions,
  isShared: boolean,
  followed = 0,
): { schema: SchemaObject; isShared: boolean } {
  const { $ref, ...use } = setNullable(objectOr(field), false);
  if ($ref === undefined || followed === LONGEST_REFERENCE_CHAIN) return { schema: use, isShared };
  const reference = parseSharedReference($ref);
  const target = reference
    ? getAtPointer(getOwn(shared, reference.name), pointerOfFragment(reference.inner))
    : getAtPointer(document, localTargetOf({ $ref }) ?? "");
  const home = reference ? { $defs: shared } : document;
  const type = resolve(target ?? {}, home, shared, isShared || !!reference, followed + 1);
  return { ...type, schema: { ...type.schema, ...use } };
}

const COMPARISONS: Operator[] = ["above", "at-least", "below", "at-most", "is", "is-not"];
const VALUE_OPERATORS_OF_KIND: Partial<Record<FieldKind, Operator[]>> = {
  string: ["is", "is-not", "is-one-of", "matches"],
  number: COMPARISONS,
  integer: COMPARISONS,
  boolean: ["is"],
  choice: ["is", "is-not", "is-one-of"],
  any: ["is", "is-not"],
};

export function operatorsFor(kind: FieldKind): Operator[] {
  return ["present", "absent", ...(VALUE_OPERATORS_OF_KIND[kind] ?? [])];
}

/** A clause with a value that fits its field, taken from `previous` where that still fits. */
export function clauseAbout(field: FieldChoice, operator: Operator, previous?: JsonValue): Clause {
  const { path, values } = field;
  if (operator === "present" || operator === "absent") return { path, operator };
  const start = values[0] ?? (isNumeric(field) ? 0 : "");
  const candidate = Array.isArray(previous) ? previous[0] : previous;
  const fits =
    values.length > 0 ? values.includes(candidate ?? null) : typeof candidate === typeof start;
  const value = fits && candidate !== undefined ? candidate : start;
  return { path, operator, value: operator === "is-one-of" ? [value] : value };
}

/** The condition that an author most likely wants about a field. */
function likelyCondition(field: FieldChoice): Clause {
  if (field.values.length > 0) return clauseAbout(field, "is");
  if (isNumeric(field)) return clauseAbout(field, "above");
  return clauseAbout(field, field.required && field.kind === "string" ? "is" : "present");
}

function isNumeric({ kind }: FieldChoice): boolean {
  return kind === "number" || kind === "integer";
}

/**
 * A line to start from, about a field that `others` do not mention where there is one. Conditions
 * tend to be about numbers and choices, and demands about optional fields.
 */
export function likelyClause(
  fields: FieldChoice[],
  role: Role,
  others: Clause[] = [],
): Clause | undefined {
  const unmentioned = fields.filter(
    ({ path }) => !others.some((other) => jsonEqual(other.path, path)),
  );
  const candidates = unmentioned.length > 0 ? unmentioned : fields;
  if (role === "demand") {
    const field = candidates.find(({ required }) => !required) ?? candidates[0];
    return field && clauseAbout(field, "present");
  }
  const field =
    candidates.find(isNumeric) ??
    candidates.find(({ values }) => values.length > 0) ??
    candidates[0];
  return field && likelyCondition(field);
}
