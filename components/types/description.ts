import type { Schema } from "@/lib/engine/schema/types";

export function descriptionOf(schema: Schema): string | undefined {
  return typeof schema === "object" && typeof schema.description === "string"
    ? schema.description
    : undefined;
}
