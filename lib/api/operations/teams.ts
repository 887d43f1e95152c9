import { z } from "zod";
import { defineOperation } from "./define.ts";
import { done, email, memberReference, noInput, slug } from "./fields.ts";

const tag = "Teams";

const team = z.object({
  name: z.string(),
  description: z.string(),
  members: z.array(memberReference),
});
export type Team = z.output<typeof team>;

export const listTeams = defineOperation({
  method: "GET",
  path: "/api/v1/teams",
  tag,
  summary: "List teams",
  permission: "registry:read",
  input: noInput,
  output: z.object({ teams: z.array(team) }),
});

export const saveTeam = defineOperation({
  method: "PUT",
  path: "/api/v1/teams/{name}",
  tag,
  summary: "Create or replace a team",
  description: "Servers and shared types name it among their owners as `@name`.",
  permission: "admin",
  input: z.object({
    name: slug,
    description: z.string().max(500).default(""),
    members: z.array(email).max(1000).describe("Members, by email."),
  }),
  output: team,
});

export const deleteTeam = defineOperation({
  method: "DELETE",
  path: "/api/v1/teams/{name}",
  tag,
  summary: "Delete a team",
  permission: "admin",
  input: z.object({ name: z.string() }),
  output: done,
});
