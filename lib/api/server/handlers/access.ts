import type { FastifyReply } from "fastify";
import { acceptInvitation, findInvitation } from "../../../registry/access/invitations.ts";
import type { Joined } from "../../../registry/access/join.ts";
import { describeCaller } from "../../../registry/access/members.ts";
import {
  changePassword,
  signIn,
  signOut,
  startSession,
} from "../../../registry/access/sessions.ts";
import { createFirstAdmin, isSetupNeeded } from "../../../registry/access/setup.ts";
import { finishSingleSignOn, startSingleSignOn } from "../../../registry/access/single-sign-on.ts";
import type { Registry } from "../../../registry/context.ts";
import * as access from "../../operations/access.ts";
import type { OutputOf } from "../../operations/define.ts";
import { handle, handleRaw } from "../handler.ts";

async function greet(
  registry: Registry,
  { member, token }: Joined,
  password: string,
  reply: FastifyReply,
): Promise<OutputOf<typeof access.setup>> {
  const { id, name, email, role } = member;
  if (token === null) reply.header("set-cookie", await startSession(registry, { email, password }));
  return { token, member: { id, name, email, role } };
}

export const accessHandlers = [
  handle(access.getSignInOptions, async ({ db, config: { identityProvider } }) => ({
    setupNeeded: await isSetupNeeded(db.client),
    singleSignOn: identityProvider ? { name: identityProvider.name } : null,
  })),

  handle(access.signIn, async (registry, _actor, credentials, { request, reply }) => {
    reply.header("set-cookie", await signIn(registry, credentials, request.ip));
  }),

  handle(access.startSingleSignOn, async (registry, _actor, { next }, { reply }) => {
    const { url, cookies } = await startSingleSignOn(registry, next);
    reply.header("set-cookie", cookies);
    return { url };
  }),

  handleRaw(access.finishSingleSignOn, (registry, _actor, _input, { request }) =>
    finishSingleSignOn(registry, request.url, request.headers.cookie),
  ),

  handle(access.signOut, async (registry, _actor, _input, { request, reply }) => {
    reply.header("set-cookie", await signOut(registry, request.headers.cookie));
  }),

  handle(access.getMe, describeCaller),

  handle(access.changePassword, async (registry, actor, input, { request, reply }) => {
    await changePassword(registry, actor, input, request.ip);
    if (actor.token) return;
    reply.header(
      "set-cookie",
      await startSession(registry, { email: actor.email, password: input.newPassword }),
    );
  }),

  handle(access.setup, async (registry, _actor, input, { request, reply }) =>
    greet(registry, await createFirstAdmin(registry, input, request.ip), input.password, reply),
  ),

  handle(access.previewInvitation, async ({ db }, _actor, { code }) => {
    const { email, role, invitedBy } = await findInvitation(db.client, code);
    return { email, role, invitedBy };
  }),

  handle(access.acceptInvitation, async (registry, _actor, input, { reply }) =>
    greet(registry, await acceptInvitation(registry, input), input.password, reply),
  ),
];
