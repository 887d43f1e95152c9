export const DIALECT_2020_12 = "https://json-schema.org/draft/2020-12/schema";

export type Dialect = "draft-04" | "draft-06" | "draft-07" | "2019-09" | "2020-12" | "openapi-3.0";

const DIALECT_ADDRESS =
  /^https?:\/\/json-schema\.org\/(?:(draft-0[467])|draft\/(2019-09|2020-12))\/schema#?$/;

/** The dialect that a `$schema` value names, if it is one that we read. */
export function dialectOf(address: unknown): Dialect | undefined {
  if (typeof address !== "string") return undefined;
  // The unversioned address, which generators still write, last stood for draft-07.
  if (/^https?:\/\/json-schema\.org\/schema#?$/.test(address)) return "draft-07";
  if (address.startsWith("https://spec.openapis.org/oas/3.1/dialect/")) return "2020-12";
  const match = DIALECT_ADDRESS.exec(address);
  return (match?.[1] ?? match?.[2]) as Dialect | undefined;
}

export function ignoresReferenceSiblings(dialect: Dialect): boolean {
  return dialect !== "2019-09" && dialect !== "2020-12";
}

const SINCE_2020 = ["prefixItems", "$dynamicRef", "$dynamicAnchor"];
const SINCE_2019 = [
  ...SINCE_2020,
  "dependentRequired",
  "dependentSchemas",
  "unevaluatedProperties",
  "unevaluatedItems",
  "minContains",
  "maxContains",
];
const SINCE_07 = [...SINCE_2019, "if", "then", "else"];

/** Keywords that mean nothing in a dialect, and would start refusing values under 2020-12. */
export const LATER_KEYWORDS: Record<Dialect, readonly string[]> = {
  "draft-04": [...SINCE_07, "const", "contains", "propertyNames"],
  "draft-06": SINCE_07,
  "draft-07": SINCE_2019,
  "2019-09": SINCE_2020,
  "2020-12": [],
  "openapi-3.0": [],
};
