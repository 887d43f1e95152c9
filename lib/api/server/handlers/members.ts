import {
  createInvitation,
  listInvitations,
  revokeInvitation,
} from "../../../registry/access/invitations.ts";
import { activeMembers, changeRole, removeMember } from "../../../registry/access/members.ts";
import { deleteTeam, listTeams, saveTeam } from "../../../registry/access/teams.ts";
import { createToken, listTokens, revokeToken } from "../../../registry/access/tokens.ts";
import * as members from "../../operations/members.ts";
import * as teams from "../../operations/teams.ts";
import * as tokens from "../../operations/tokens.ts";
import { handle } from "../handler.ts";

export const memberHandlers = [
  handle(members.listMembers, async ({ db }) => ({ members: await activeMembers(db.client) })),
  handle(members.changeRole, changeRole),
  handle(members.removeMember, removeMember),
  handle(members.listInvitations, listInvitations),
  handle(members.createInvitation, createInvitation),
  handle(members.revokeInvitation, revokeInvitation),
  handle(teams.listTeams, listTeams),
  handle(teams.saveTeam, saveTeam),
  handle(teams.deleteTeam, deleteTeam),
  handle(tokens.listTokens, listTokens),
  handle(tokens.createToken, createToken),
  handle(tokens.revokeToken, revokeToken),
];
