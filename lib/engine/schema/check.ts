import type { ContractContext } from "../contract/types.ts";
import { getAtPointer, parsePointer } from "../json/pointer.ts";
import { isJsonObject } from "../json/value.ts";
import { parseSharedReference, reachableTypes, sharedDefinitionsOf } from "../shared/references.ts";
import { SchemaError, type SchemaProblem } from "./error.ts";
import { lowerPrepared, prepareSchema } from "./lower.ts";
import type { Schema } from "./types.ts";
import { walkSchema } from "./walk.ts";

const MOST_PROBLEMS = 100;

/** Everything for which `compileSchema` would throw. It generates no code. */
export function checkSchema(schema: Schema, context?: ContractContext): SchemaProblem[] {
  const problems = new Map<string, SchemaProblem>();
  try {
    lowerPrepared(prepareSchema(schema, context), (problem) => {
      if (problems.size + 1 >= MOST_PROBLEMS) throw new SchemaError(problem);
      problems.set(problem.pointer, problem);
    });
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    problems.set(error.pointer, error.problem);
  }
  return [...problems.values()].map((problem) => placeInSource(problem, schema, context));
}

/** Moves a problem's pointer from the prepared schema to the schema as its author wrote it. */
export function placeInSource(
  problem: SchemaProblem,
  schema: Schema,
  context?: ContractContext,
): SchemaProblem {
  const [container, name = "", ...inner] = parsePointer(problem.pointer);
  const isWritten = (pointer: string): boolean => getAtPointer(schema, pointer) !== undefined;
  if (container !== "$defs" || !isJsonObject(schema) || isWritten(problem.pointer)) return problem;

  const beforeUpgrade = problem.pointer.replace("/$defs/", "/definitions/");
  if (isWritten(beforeUpgrade)) return { ...problem, pointer: beforeUpgrade };

  const shared = sharedDefinitionsOf(context);
  let use: string | undefined;
  walkSchema(schema, (node, pointer) => {
    const used = use === undefined && parseSharedReference(node.$ref)?.name;
    if (used && reachableTypes([used], shared).includes(name)) use = `${pointer}/$ref`;
  });
  if (use === undefined) return problem;
  const place = inner.length > 0 ? `, at /${inner.join("/")}` : "";
  return {
    ...problem,
    pointer: use,
    message: `In the shared type ${name}${place}: ${problem.message}`,
  };
}
