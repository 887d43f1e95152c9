import {
  getOwn,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  jsonEqual,
  omitKeys,
} from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { isDeclaration } from "./fields.ts";
import { isEmpty, objectOr, stringsOr, withKey, withKeyUnlessEmpty } from "./object-edits.ts";

const KEYWORD_OF_OPERATOR = {
  is: "const",
  "is-not": "not",
  "is-one-of": "enum",
  above: "exclusiveMinimum",
  "at-least": "minimum",
  below: "exclusiveMaximum",
  "at-most": "maximum",
  matches: "pattern",
} as const;
type ValueOperator = keyof typeof KEYWORD_OF_OPERATOR;
const VALUE_OPERATORS = Object.keys(KEYWORD_OF_OPERATOR) as ValueOperator[];

export type Operator = ValueOperator | "present" | "absent";

/** One statement about one field, such as "amount is above 10000". */
export interface Clause {
  /** The field's name, after those of the objects that hold it. */
  path: string[];
  operator: Operator;
  value?: JsonValue;
  /** In a condition: it also holds when the field is left out, as an `if` with no `required` does. */
  orMissing?: boolean;
}

/**
 * A condition on a value also asks that the field be there; forgetting that is the classic mistake
 * in an `if`. A demand on a value applies only when the field is given.
 */
export type Role = "condition" | "demand";

/** A field can be said not to be several values. Every other operator has room for one. */
function valuesUnder(field: JsonObject, operator: ValueOperator): JsonValue[] {
  const value = field[KEYWORD_OF_OPERATOR[operator]];
  if (value === undefined) return [];
  if (operator !== "is-not") return [value];
  if (!isJsonObject(value) || Object.keys(value).length !== 1) return [];
  if (value.const !== undefined) return [value.const];
  return Array.isArray(value.enum) && value.enum.length > 1 ? value.enum : [];
}

function spell(operator: ValueOperator, values: JsonValue[]): JsonValue | undefined {
  const last = values.at(-1);
  if (operator !== "is-not" || last === undefined) return last;
  const distinct = values.filter(
    (value, index) => values.findIndex((other) => jsonEqual(other, value)) === index,
  );
  return distinct.length === 1 ? { const: last } : { enum: distinct };
}

function needsField({ operator, orMissing }: Clause, role: Role): boolean {
  return role === "condition" && operator !== "absent" && !orMissing;
}

/** What a schema says that a clause can express. Whatever else it says is left unread. */
export function readClauses(schema: SchemaObject, role: Role): Clause[] {
  const properties = objectOr(schema.properties);
  const required = stringsOr(schema.required);
  return [...new Set([...Object.keys(properties), ...required])].flatMap((name): Clause[] => {
    const field = getOwn(properties, name);
    const isRequired = required.includes(name);
    const clauses = clausesAbout(name, field, role, role === "condition" && !isRequired);
    const isImplied = clauses.some((clause) => needsField(clause, role));
    return isRequired && !isImplied ? [{ path: [name], operator: "present" }, ...clauses] : clauses;
  });
}

function clausesAbout(
  name: string,
  field: JsonValue | undefined,
  role: Role,
  orMissing: boolean,
): Clause[] {
  if (field === false) return [{ path: [name], operator: "absent" }];
  if (!isJsonObject(field) || isOwnField(field, role)) return [];
  const own = VALUE_OPERATORS.flatMap((operator) =>
    valuesUnder(field, operator).map(
      (value): Clause => ({ path: [name], operator, value, ...(orMissing && { orMissing }) }),
    ),
  );
  const nested = readClauses(field, role).map((clause) => ({
    ...clause,
    path: [name, ...clause.path],
  }));
  return [...own, ...nested];
}

/** A branch may declare fields of its own. Their constraints are edited as fields, not clauses. */
export function isOwnField(field: JsonValue | undefined, role: Role): boolean {
  return role === "demand" && isDeclaration(field) && !("const" in objectOr(field));
}

/** Replaces what `readClauses` reads. All else stays, and what remains keeps its place. */
export function writeClauses(schema: SchemaObject, clauses: Clause[], role: Role): SchemaObject {
  let properties = objectOr(schema.properties);
  const named = clauses.flatMap(({ path }) => path.slice(0, 1));
  for (const name of new Set([...Object.keys(properties), ...named])) {
    const about = clauses
      .filter(({ path }) => path[0] === name)
      .map((clause) => ({ ...clause, path: clause.path.slice(1) }));
    properties = withKey(properties, name, writeField(getOwn(properties, name), about, role));
  }
  const needed = clauses
    .filter((clause) => needsField(clause, role) || isPresence(clause))
    .flatMap(({ path }) => path.slice(0, 1));
  const kept = stringsOr(schema.required).filter((name) => needed.includes(name));
  const written = withKeyUnlessEmpty(schema, "properties", properties);
  return withKeyUnlessEmpty(written, "required", [...new Set([...kept, ...needed])]);
}

function isPresence({ path, operator }: Clause): boolean {
  return operator === "present" && path.length === 1;
}

function writeField(
  field: JsonValue | undefined,
  clauses: Clause[],
  role: Role,
): JsonValue | undefined {
  const own = clauses.filter(({ path }) => path.length === 0);
  if (own.some(({ operator }) => operator === "absent")) return false;
  const nested = clauses.filter(({ path }) => path.length > 0);
  const isDeclared = isOwnField(field, role);
  let written = objectOr(field);
  for (const operator of VALUE_OPERATORS) {
    const values = own.flatMap((clause) =>
      clause.operator === operator && clause.value !== undefined ? [clause.value] : [],
    );
    const wasClause = !isDeclared && valuesUnder(written, operator).length > 0;
    if (values.length === 0 && !wasClause) continue;
    written = withKey(written, KEYWORD_OF_OPERATOR[operator], spell(operator, values));
  }
  if (!isDeclared) written = writeClauses(written, nested, role);
  // A type beside a comparison only keeps null out, and goes when the comparison does.
  const isTypeLeftOver =
    role === "condition" && isEmpty(omitKeys(written, ["type"])) && !jsonEqual(written, field);
  if (!isEmpty(written) && !isTypeLeftOver) return written;
  return field === true || jsonEqual(field, {}) ? field : undefined;
}

/** Whether editing by clauses leaves the rest of the schema meaning what it did. */
export function survivesClauses(schema: SchemaObject, role: Role): boolean {
  return jsonEqual(writeClauses(schema, readClauses(schema, role), role), schema);
}

/** Whether the schema has constraints that its clauses do not show. */
export function saysMoreThanClauses(schema: SchemaObject, role: Role): boolean {
  const rest = writeClauses(schema, [], role);
  const constraints = omitKeys(rest, ["title", "description", "$comment", "type", "properties"]);
  const isShown = (field: JsonValue): boolean =>
    field === true || (role === "demand" && isDeclaration(field));
  return !isEmpty(constraints) || !Object.values(objectOr(rest.properties)).every(isShown);
}

/** Whether the schema has no room for both a clause and another of the list. */
export function clashes(clause: Clause, clauses: Clause[]): boolean {
  const isAbsentAbove = (outer: Clause, inner: Clause): boolean =>
    outer.operator === "absent" &&
    inner.operator !== "absent" &&
    jsonEqual(outer.path, inner.path.slice(0, outer.path.length));
  const isRival = (other: Clause): boolean =>
    clause.operator !== "is-not" &&
    other.operator === clause.operator &&
    jsonEqual(other.path, clause.path) &&
    !jsonEqual(other.value, clause.value);
  return clauses.some((other) => isAbsentAbove(other, clause) || isRival(other));
}
