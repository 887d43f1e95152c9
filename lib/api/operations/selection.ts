import { z } from "zod";
import { defineOperation } from "./define.ts";
import { lookupName } from "./registry-shapes.ts";

export const runSelectionTests = defineOperation({
  method: "POST",
  path: "/api/v1/selection/{name}",
  tag: "Selection tests",
  summary: "Check that each tool's prompts pick it from a server or toolset",
  permission: "registry:read",
  input: z.object({ name: lookupName }),
  output: z.object({
    method: z.enum(["lexical", "model"]),
    model: z.string().nullable(),
    results: z.array(
      z.object({
        tool: z.string(),
        prompt: z.string(),
        shouldSelect: z.boolean(),
        selected: z.string().nullable(),
        passed: z.boolean(),
        message: z.string().optional(),
      }),
    ),
    confusions: z.array(
      z.object({ tool: z.string(), pickedInstead: z.string(), count: z.number() }),
    ),
  }),
});
