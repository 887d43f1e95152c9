import { z } from "zod";
import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";

/** A JSON object that passes through untouched. Zod's own objects reorder keys and drop some. */
export function jsonDocument<Document = JsonObject>(
  description: string,
): z.ZodType<Document, Document> {
  return z
    .custom<Document>(isJsonObject, "Expected a JSON object.")
    .meta({ type: "object", description });
}

export const timestamp = z.iso.datetime({ offset: true });

export const email = z.string().trim().toLowerCase().max(254).pipe(z.email());

/** A name that people read, on one line. */
export const label = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .refine((text) => !/\p{Cc}/u.test(text), "Control characters are not allowed.");

/** A name that travels in URLs. */
export const slug = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,62}$/,
    "Use up to 63 lowercase letters, digits, hyphens and underscores.",
  );

export const memberReference = z.object({ id: z.string(), name: z.string(), email: z.string() });

export const noInput = z.object({});
export const done = z.object({ ok: z.literal(true) });
