export const TYPE_NAMES = ["string", "number", "integer", "boolean", "object", "array", "null"];

const ALIASES = {
  string: ["str"],
  number: ["float", "double"],
  integer: ["int", "long", "int32", "int64"],
  boolean: ["bool"],
  object: ["dict"],
  array: ["list"],
  null: ["none"],
};

/** Each type, by its own name and by those that programming languages give it, in lower case. */
export const TYPES_BY_ALIAS: ReadonlyMap<string, string> = new Map(
  Object.entries(ALIASES).flatMap(([type, aliases]) =>
    [type, ...aliases].map((alias) => [alias, type] as const),
  ),
);
