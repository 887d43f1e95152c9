import type { ContractContext } from "../contract/types.ts";
import type { Schema } from "../schema/types.ts";
import { interpretSchema } from "./interpret.ts";
import type { Validator, ValidatorOptions } from "./types.ts";

export function compileSchema(
  schema: Schema,
  options?: ContractContext & ValidatorOptions,
): Validator {
  return interpretSchema(schema, options);
}
