/** Something that keeps a schema or a contract from being used. */
export type SchemaProblem = { pointer: string; code: string; message: string };

/** A schema that cannot be compiled. `pointer` is the place in the schema. */
export class SchemaError extends Error {
  override name = "SchemaError";
  readonly pointer: string;
  readonly code: string;

  constructor(readonly problem: SchemaProblem) {
    super(problem.pointer === "" ? problem.message : `${problem.message} (at ${problem.pointer})`);
    this.pointer = problem.pointer;
    this.code = problem.code;
  }
}
