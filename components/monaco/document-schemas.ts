import { CONTRACT_SCHEMA } from "@/lib/engine/contract/schema";
import { withValueAt } from "@/lib/engine/json/pointer";
import { KEYWORD_SCHEMA } from "./keyword-schema";

const KEYWORDS_URI = "inmemory://schemas/keywords.json";
const SCHEMA_PLACES = [
  "/properties/inputSchema",
  "/properties/outputSchema",
  "/properties/policy/properties/confirmWhen",
];

/** What Monaco completes and explains, chosen by a model's file name. */
export const DOCUMENT_SCHEMAS = [
  { uri: KEYWORDS_URI, fileMatch: ["schema.json"], schema: KEYWORD_SCHEMA },
  {
    uri: "inmemory://schemas/contract.json",
    fileMatch: ["contract.json"],
    schema: SCHEMA_PLACES.reduce(
      (schema, place) => withValueAt(schema, `${place}/allOf`, [{ $ref: KEYWORDS_URI }]),
      CONTRACT_SCHEMA,
    ),
  },
];
