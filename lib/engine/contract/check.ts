import { isWithinPointer } from "../json/pointer.ts";
import { isJsonObject } from "../json/value.ts";
import { checkSchema } from "../schema/check.ts";
import { SchemaError, type SchemaProblem } from "../schema/error.ts";
import { lowerSchema } from "../schema/lower.ts";
import { assertWithinSizeLimits } from "../schema/size.ts";
import { isSchema } from "../schema/walk.ts";
import { schemasOfContract } from "../shared/references.ts";
import { interpretNode } from "../validate/interpret.ts";
import { CONTRACT_SCHEMA } from "./schema.ts";
import type { Contract, ContractContext } from "./types.ts";

const checkShape = interpretNode(lowerSchema(CONTRACT_SCHEMA), { subject: "A contract" });

/** Why a document cannot serve as a contract: its shape, then each of its schemas. */
export function checkContract(document: unknown, context?: ContractContext): SchemaProblem[] {
  try {
    assertWithinSizeLimits(document, "contract");
  } catch (error) {
    if (error instanceof SchemaError) return [error.problem];
    throw error;
  }
  const ofShape = checkShape(document).violations.map(({ pointer, code, message }) => ({
    pointer,
    code,
    message,
  }));
  if (!isJsonObject(document)) return ofShape;

  const ofSchemas = schemasOfContract(document as Contract)
    .filter(({ schema }) => isSchema(schema))
    .flatMap(({ pointer, schema }) =>
      checkSchema(schema, context).map((found) => ({ ...found, pointer: pointer + found.pointer })),
    )
    .filter(({ pointer }) => !ofShape.some((known) => isWithinPointer(pointer, known.pointer)));
  return [...ofShape, ...ofSchemas];
}
