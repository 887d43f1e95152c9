import { appendPointer, getAtPointer } from "../../json/pointer.ts";
import { type JsonValue, jsonTypeOf } from "../../json/value.ts";
import { allOfNodes, notNode, objectWith } from "../../schema/build.ts";
import type { CoreNode } from "../../schema/core.ts";
import {
  annotationOf,
  conjunctsOf,
  fieldsOf,
  ownUnionsOf,
  requiredOf,
} from "../../schema/shape.ts";
import { pathOfPointer } from "../../text/field-path.ts";
import { excerptOf, listOf } from "../../text/phrases.ts";
import type { Site } from "./sites.ts";

/** One way through a choice that a schema offers. */
export interface Case {
  site: Site;
  kind: "branch" | "condition";
  /** Rules for the value at the site. The first that a valid payload can meet is used. */
  rules: CoreNode[];
  /** The fields that this case requires and others may not. */
  needs: readonly string[];
  nameOf(payload: JsonValue): string;
}

export function* casesAt(site: Site): Generator<Case> {
  const { node } = site;
  const caseOf = (
    kind: Case["kind"],
    rules: CoreNode[],
    needs: readonly string[],
    about: CoreNode,
  ) => ({
    site,
    kind,
    rules,
    needs,
    nameOf: (payload: JsonValue) => nameOf(site, about, payload),
  });

  // "Or null" marks a field as optional, and is no branch to its author.
  const branches = ownUnionsOf(node)
    .flat()
    .filter(({ types }) => types?.join() !== "null");
  if (branches.length > 1 && !branches.every(({ values }) => values)) {
    for (const branch of branches) {
      const alone = branches.map((other) => (other === branch ? other : notNode(other)));
      yield caseOf("branch", [allOfNodes(alone), branch], [], branch);
    }
  }
  if (node.conditional) {
    const { if: condition, then, else: otherwise } = node.conditional;
    const tested = objectWith([...fieldsOf(condition).keys()]);
    const outcomes = [
      { rule: condition, consequence: then },
      { rule: notNode(condition), consequence: otherwise },
    ];
    for (const { rule, consequence } of outcomes) {
      const needs = consequence ? [...requiredOf(consequence)] : [];
      yield caseOf("condition", [allOfNodes([rule, tested]), rule], needs, condition);
    }
  }
  for (const [key, needs] of node.dependentRequired ?? []) {
    yield caseOf("condition", [objectWith([key])], needs, objectWith([key]));
  }
  for (const [key, dependent] of node.dependentSchemas ?? []) {
    yield caseOf("condition", [objectWith([key])], [...requiredOf(dependent)], objectWith([key]));
  }
}

/** Names a payload by what sets it apart: its title, else the fields that the rule looks at. */
function nameOf({ pointer, node: owner }: Site, rule: CoreNode, payload: JsonValue): string {
  const title = annotationOf(rule, "title");
  const isCondition = rule === owner.conditional?.if;
  if (typeof title === "string" && title !== "" && !isCondition) return title;

  const value = getAtPointer(payload, pointer) as JsonValue;
  const fieldAt = (key: string) => ({
    path: pathOfPointer(appendPointer(pointer, key)),
    value: getAtPointer(value, appendPointer("", key)),
  });
  const tags = conjunctsOf(rule)
    .flatMap(({ properties }) => [...(properties ?? [])])
    .filter(
      ([, field]) => isCondition || conjunctsOf(field).some(({ values }) => values?.length === 1),
    )
    .map(([key]) => fieldAt(key))
    .filter((field) => field.value !== undefined)
    .map((field) => `${field.path} ${excerptOf(field.value, 30)}`);
  if (tags.length > 0) return `With ${listOf(tags, "and", 3)}`;

  const required = [...requiredOf(rule)].map(fieldAt);
  const missing = required.filter((field) => field.value === undefined);
  const paths = (missing.length > 0 ? missing : required).map(({ path }) => path);
  if (paths.length > 0)
    return `${missing.length > 0 ? "Without" : "With"} ${listOf(paths, "and", 3)}`;
  const isScalar = typeof value !== "object";
  const shown = isScalar ? excerptOf(value, 30) : `as an ${jsonTypeOf(value)}`;
  return `With ${pathOfPointer(pointer) || "the value"} ${value === null ? "null" : shown}`;
}
