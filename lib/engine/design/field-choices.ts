import type { SharedDefinitions } from "../contract/types.ts";
import { appendPointer, getAtPointer, withValueAt } from "../json/pointer.ts";
import { getOwn, isJsonObject, type JsonValue, jsonEqual } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { parseSharedReference, pointerOfFragment } from "../shared/references.ts";
import { type Clause, type Operator, type Role, writeClauses } from "./clauses.ts";
import { type FieldKind, isNullable, readFieldType, setNullable } from "./field-types.ts";
import { declaredFields, localTargetOf, readFields } from "./fields.ts";
import { listOr, objectOr } from "./object-edits.ts";

/** A field as a rule sees it, with references followed. */
export interface FieldChoice {
  path: string[];
  kind: FieldKind;
  required: boolean;
  isNullable: boolean;
  /** The values that it can take, where they can be listed. */
  values: JsonValue[];
}

/** These run in the page itself, and a recursive type would multiply its fields at every level. */
const MAX_DEPTH = 3;
const MOST_NESTED_FIELDS = 300;
const LONGEST_REFERENCE_CHAIN = 32;

/** The fields of the object schema at `pointer`, each followed by those of the objects inside it. */
export function fieldChoicesOf(
  root: SchemaObject,
  shared: SharedDefinitions,
  pointer = "",
): FieldChoice[] {
  let room = MOST_NESTED_FIELDS;
  const visit = (path: string[], written: Written, required: boolean): FieldChoice[] => {
    const { schema, document, isNullable } = resolve(written, shared);
    const type = readFieldType(schema);
    const kind = type === undefined || type.kind === "reference" ? "any" : type.kind;
    const values = kind === "boolean" ? [true, false] : listOr(schema.enum);
    const children = path.length < MAX_DEPTH && room > 0 ? readFields(schema).slice(0, room) : [];
    room -= children.length;
    return [
      { path, kind, required, isNullable, values },
      ...children.flatMap((child) =>
        visit(
          [...path, child.name],
          { schema: child.schema, document },
          required && child.required,
        ),
      ),
    ];
  };
  return declaredFields(root, pointer).flatMap(({ name, schema, required }) =>
    visit([name], { schema, document: root }, required),
  );
}

/** A schema, and the document that its local references are read against. */
interface Written {
  schema: Schema;
  document: SchemaObject;
}

/** What a use says of a type wins over what the type says. */
function resolve(
  { schema, document }: Written,
  shared: SharedDefinitions,
  followed = 0,
): { schema: SchemaObject; document: SchemaObject; isNullable: boolean } {
  const { $ref, ...use } = setNullable(objectOr(schema), false);
  if ($ref === undefined || followed === LONGEST_REFERENCE_CHAIN) {
    return { schema: use, document, isNullable: isNullable(schema) };
  }
  const reference = parseSharedReference($ref);
  const target = reference
    ? getAtPointer(getOwn(shared, reference.name), pointerOfFragment(reference.inner))
    : getAtPointer(document, localTargetOf({ $ref }) ?? "");
  const home = reference ? { $defs: shared } : document;
  const type = resolve({ schema: objectOr(target), document: home }, shared, followed + 1);
  return {
    schema: { ...type.schema, ...use },
    document: type.document,
    isNullable: type.isNullable || isNullable(schema),
  };
}

const PASSED_BY_NULL = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "pattern",
  "required",
];

/**
 * Like `writeClauses`, but for fields that may be null. Null passes every bound and pattern, so
 * "amount is above 10000" would hold for it unless the condition also names the type.
 */
export function writeCondition(
  schema: SchemaObject,
  clauses: Clause[],
  fields: FieldChoice[],
): SchemaObject {
  const nameTypes = (part: SchemaObject, path: string[]): SchemaObject => {
    const field = fields.find((candidate) => jsonEqual(candidate.path, path));
    const needsType = field?.isNullable && PASSED_BY_NULL.some((keyword) => keyword in part);
    const hasType = field && field.kind !== "any" && field.kind !== "choice";
    let typed = needsType && hasType ? { type: field.kind, ...part } : part;
    for (const [name, inner] of Object.entries(objectOr(part.properties))) {
      if (!isJsonObject(inner)) continue;
      typed = withValueAt(
        typed,
        appendPointer("/properties", name),
        nameTypes(inner, [...path, name]),
      );
    }
    return typed;
  };
  return nameTypes(writeClauses(schema, clauses, "condition"), []);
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
