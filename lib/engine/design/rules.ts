import { appendPointer, getAtPointer, parsePointer, withValueAt } from "../json/pointer.ts";
import { getOwn, isJsonObject, type JsonObject, jsonEqual, omitKeys } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { type Clause, readClauses, writeClauses } from "./clauses.ts";
import { type FieldChoice, writeCondition } from "./field-choices.ts";
import { setNullable } from "./field-types.ts";
import { localTargetOf } from "./fields.ts";
import {
  isEmpty,
  listOr,
  objectOr,
  stringsOr,
  withKey,
  withKeyRenamed,
  withKeyUnlessEmpty,
} from "./object-edits.ts";

/**
 * `owner` is the object schema that the rule is about. `holder` is the schema whose keywords spell
 * it: the owner, or a member of its `allOf`.
 */
export type Rule = { owner: string; holder: string; pointer: string } & (
  | { kind: "conditional" }
  | { kind: "dependency"; field: string; requires: string[] }
  | { kind: "union"; keyword: "oneOf" | "anyOf"; branches: string[] }
  /** A rule that only the code view can edit. */
  | { kind: "other" }
);
export type RuleOf<Kind extends Rule["kind"]> = Extract<Rule, { kind: Kind }>;

/** The rules of the object schema at `owner`, in document order. */
export function readRules(root: SchemaObject, owner = "", holder = owner): Rule[] {
  const schema = objectOr(getAtPointer(root, holder));
  return Object.keys(schema).flatMap((keyword): Rule[] => {
    const pointer = appendPointer(holder, keyword);
    const place = { owner, holder, pointer };
    const value = schema[keyword];
    switch (keyword) {
      case "if":
        return [{ kind: "conditional", ...place }];
      case "dependentRequired":
        return Object.entries(objectOr(value)).map(([field, names]) => ({
          kind: "dependency",
          ...place,
          pointer: appendPointer(pointer, field),
          field,
          requires: stringsOr(names),
        }));
      case "oneOf":
      case "anyOf": {
        const branches = listOr(value).map((branch, index) => {
          // In a shared type, "#/$defs/Wire" names another type, which is not edited from here.
          const target = localTargetOf(branch);
          const isDefinedHere = target !== undefined && getAtPointer(root, target) !== undefined;
          return isDefinedHere ? target : appendPointer(pointer, index);
        });
        return [{ kind: "union", ...place, keyword, branches }];
      }
      case "allOf":
        return listOr(value).flatMap((_, index) =>
          readRules(root, owner, appendPointer(pointer, index)),
        );
      case "not":
      case "dependentSchemas":
        return [{ kind: "other", ...place }];
      default:
        return [];
    }
  });
}

/** An object has room for one `if` and one `oneOf`; further rules go into its `allOf`. */
function addRule(object: SchemaObject, keywords: JsonObject, clashing: string[]): SchemaObject {
  if (!clashing.some((keyword) => keyword in object)) return { ...object, ...keywords };
  return withKey(object, "allOf", [...listOr(object.allOf), keywords]);
}

const CONDITIONAL_KEYWORDS = ["if", "then", "else"];

export function addConditional(
  object: SchemaObject,
  when: Clause[],
  then: Clause[],
  fields: FieldChoice[],
): SchemaObject {
  const keywords = {
    if: writeCondition({}, when, fields),
    then: writeClauses({}, then, "demand"),
  };
  return addRule(object, keywords, CONDITIONAL_KEYWORDS);
}

export function addDependency(
  object: SchemaObject,
  field: string,
  requires: string[],
): SchemaObject {
  const pointer = appendPointer("/dependentRequired", field);
  const present = stringsOr(getAtPointer(object, pointer));
  return withValueAt(object, pointer, [...new Set([...present, ...requires])]);
}

export function writeDependency(
  root: SchemaObject,
  rule: RuleOf<"dependency">,
  field: string,
  requires: string[],
): SchemaObject {
  const pointer = `${rule.holder}/dependentRequired`;
  const dependencies = objectOr(getAtPointer(root, pointer));
  const joined = field === rule.field ? [] : stringsOr(getOwn(dependencies, field));
  const renamed = withKeyRenamed(dependencies, rule.field, field);
  return withValueAt(
    root,
    pointer,
    withKey(renamed, field, [...new Set([...joined, ...requires])]),
  );
}

export interface NewBranch {
  title: string;
  /** The value that selects this branch, where a field tells the branches apart. */
  selectedBy?: Clause;
  /** The fields that this branch requires, and that the others refuse. */
  fields: string[];
}

const MOST_PROPOSED_BRANCHES = 12;

/** The fields whose value could say which branch a call means. */
export function selectorsAmong(fields: FieldChoice[]): FieldChoice[] {
  return fields.filter(
    ({ path, values }) =>
      path.length === 1 && values.length > 1 && values.length <= MOST_PROPOSED_BRANCHES,
  );
}

/** One branch for each value of the selector, or two blank ones without any. */
export function proposeBranches(selector: FieldChoice | undefined): NewBranch[] {
  if (!selector) return [1, 2].map((number) => ({ title: `Option ${number}`, fields: [] }));
  return selector.values.map((value) => ({
    title: String(value),
    selectedBy: { path: selector.path, operator: "is", value },
    fields: [],
  }));
}

/** Adds a branch. Where a field's value selects the others, it gets a value that none has. */
export function addBranch(
  root: SchemaObject,
  rule: RuleOf<"union">,
  fields: FieldChoice[],
): SchemaObject {
  const others = rule.branches.flatMap((branch) =>
    readClauses(objectOr(getAtPointer(root, branch)), "demand"),
  );
  const path = others.find(({ operator }) => operator === "is")?.path;
  const selector = fields.find((field) => jsonEqual(field.path, path));
  const isTaken = ({ selectedBy }: NewBranch): boolean =>
    others.some((clause) => jsonEqual(clause, selectedBy));
  const selectedBy =
    selector && proposeBranches(selector).find((branch) => !isTaken(branch))?.selectedBy;
  const refusals = others
    .filter(({ path, operator }) => operator === "absent" && path.length === 1)
    .map(({ path }): Clause => ({ path, operator: "absent" }));
  const title = `Option ${rule.branches.length + 1}`;
  const branch = writeClauses({ title }, [...selectionBy(selectedBy), ...refusals], "demand");
  return withValueAt(root, `${rule.pointer}/-`, branch);
}

function selectionBy(clause: Clause | undefined): Clause[] {
  return clause ? [clause, { path: clause.path, operator: "present" }] : [];
}

export function addUnion(object: SchemaObject, branches: NewBranch[]): SchemaObject {
  const everyField = [...new Set(branches.flatMap(({ fields }) => fields))];
  const oneOf = branches.map(({ title, selectedBy, fields }) => {
    const presence = everyField.map(
      (name): Clause => ({ path: [name], operator: fields.includes(name) ? "present" : "absent" }),
    );
    return writeClauses({ title }, [...selectionBy(selectedBy), ...presence], "demand");
  });
  // Null would fit every option, and so be refused. It is let in again around the rule.
  const isNullable = listOr(object.type).includes("null");
  if (!isNullable) return addRule(object, { oneOf }, ["oneOf"]);
  return setNullable(addRule(setNullable(object, false), { oneOf }, ["oneOf"]), true);
}

/**
 * Writes one branch of a union. In an either-or, a field that the branch now requires is refused by
 * the branches that do not mention it, so that a call cannot mix them.
 */
export function writeBranch(
  root: SchemaObject,
  rule: RuleOf<"union">,
  branch: string,
  clauses: Clause[],
): SchemaObject {
  const before = objectOr(getAtPointer(root, branch));
  const after = writeClauses(before, clauses, "demand");
  const always = stringsOr(getAtPointer(root, `${rule.owner}/required`));
  const known = [...stringsOr(before.required), ...always];
  const claimed = stringsOr(after.required).filter((name) => !known.includes(name));
  const others = rule.keyword === "oneOf" ? rule.branches.filter((other) => other !== branch) : [];
  return others.reduce(
    (result, other) => refuseUnmentioned(result, other, claimed),
    withValueAt(root, branch, after),
  );
}

function refuseUnmentioned(root: SchemaObject, pointer: string, names: string[]): SchemaObject {
  const branch = getAtPointer(root, pointer);
  if (!isJsonObject(branch) || "$ref" in branch) return root;
  const mentioned = [...Object.keys(objectOr(branch.properties)), ...stringsOr(branch.required)];
  const refusals = names
    .filter((name) => !mentioned.includes(name))
    .map((name): Clause => ({ path: [name], operator: "absent" }));
  const clauses = [...readClauses(branch, "demand"), ...refusals];
  return withValueAt(root, pointer, writeClauses(branch, clauses, "demand"));
}

export function removeRule(root: SchemaObject, rule: Rule): SchemaObject {
  const holder = objectOr(getAtPointer(root, rule.holder));
  return withHolder(root, rule, withoutRule(holder, rule));
}

function withoutRule(holder: SchemaObject, rule: Rule): SchemaObject {
  if (rule.kind === "conditional") return omitKeys(holder, CONDITIONAL_KEYWORDS);
  if (rule.kind !== "dependency") return omitKeys(holder, parsePointer(rule.pointer).slice(-1));
  const others = omitKeys(objectOr(holder.dependentRequired), [rule.field]);
  return withKeyUnlessEmpty(holder, "dependentRequired", others);
}

/** A member of `allOf` that is left with nothing but its caption goes, and so does an empty list. */
function withHolder(
  root: SchemaObject,
  { owner, holder: pointer }: Pick<Rule, "owner" | "holder">,
  holder: SchemaObject,
): SchemaObject {
  const isSpent = pointer !== owner && isEmpty(omitKeys(holder, ["title", "description"]));
  if (!isSpent) return withValueAt(root, pointer, holder);
  const parentPointer = appendPointer("", ...parsePointer(pointer).slice(0, -2));
  const parent = objectOr(getAtPointer(root, parentPointer));
  const members = listOr(parent.allOf).toSpliced(Number(parsePointer(pointer).at(-1)), 1);
  return withHolder(
    root,
    { owner, holder: parentPointer },
    withKeyUnlessEmpty(parent, "allOf", members),
  );
}
