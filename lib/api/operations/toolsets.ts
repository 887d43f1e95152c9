import { z } from "zod";
import { defineOperation } from "./define.ts";
import { noInput } from "./fields.ts";
import {
  baselineToken,
  lookupName,
  pendingChange,
  servedRelease,
  toolsetDefinition,
  versionSummary,
} from "./registry-shapes.ts";

const toolsetSummary = z.object({
  name: z.string(),
  version: z.string(),
  definition: toolsetDefinition,
  environments: z.array(servedRelease),
});

export const listToolsets = defineOperation({
  method: "GET",
  path: "/api/v1/toolsets",
  tag: "Toolsets",
  summary: "List toolsets",
  permission: "registry:read",
  input: noInput,
  output: z.object({ toolsets: z.array(toolsetSummary) }),
});

export const getToolset = defineOperation({
  method: "GET",
  path: "/api/v1/toolsets/{name}",
  tag: "Toolsets",
  summary: "Read a toolset, with its members and history",
  description: 'A toolset is created and edited by a change request, with the kind "toolset".',
  permission: "registry:read",
  input: z.object({ name: lookupName }),
  output: toolsetSummary.extend({
    baseline: baselineToken,
    members: z.array(
      z.object({
        server: z.string(),
        tool: z.string(),
        as: z.string().optional(),
        version: z.string().nullable().describe("Null when a rollback has taken the tool away."),
        description: z.string(),
      }),
    ),
    history: z.array(versionSummary),
    pendingChanges: z.array(pendingChange),
  }),
  errors: { 404: "No such toolset is published." },
});
