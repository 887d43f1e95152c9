import { z } from "zod";

/** An RFC 9457 problem document. Some refusals add members of their own. */
export const problem = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable, such as "not-found".'),
  detail: z.string().describe("What went wrong, in a sentence."),
  errors: z
    .array(z.looseObject({ pointer: z.string(), message: z.string() }))
    .optional()
    .describe("The places in the input that were refused."),
});

export type Problem = z.output<typeof problem>;
