import { createClient } from "../client/client.ts";
import { ApiError } from "../client/error.ts";
import { acceptInvitation, setup } from "../operations/access.ts";
import type { InputOf, Operation } from "../operations/define.ts";
import { createInvitation } from "../operations/members.ts";
import type { Role } from "../operations/roles.ts";

export const SETUP_CODE = "test-setup-code";
export const PASSWORD = "correct horse battery";

/** The typed client, with what tests need beside it. */
export function callerOf(url: string, token?: string) {
  const client = createClient({ baseUrl: url, token });
  return {
    ...client,
    url,
    token,
    /** For `runCli`. */
    env: { TOOLCHARTER_URL: url, TOOLCHARTER_TOKEN: token },
    fetch: (path: string, init: RequestInit = {}) =>
      fetch(url + path, {
        ...init,
        headers: { ...(token && { authorization: `Bearer ${token}` }), ...init.headers },
      }),
    /** The problem document of a call that must be refused. */
    async refusal<Declared extends Operation>(operation: Declared, input: InputOf<Declared>) {
      try {
        await client.call(operation, input);
      } catch (error) {
        if (error instanceof ApiError) return error.problem;
        throw error;
      }
      throw new Error(`${operation.method} ${operation.path} was not refused.`);
    },
  };
}

export type Caller = ReturnType<typeof callerOf>;

export async function setUpAdmin(url: string) {
  const input = {
    code: SETUP_CODE,
    name: "First Admin",
    email: "admin@example.com",
    password: PASSWORD,
  };
  const { token, member } = await callerOf(url).call(setup, input);
  return { ...callerOf(url, token as string), ...member };
}

/** Invites NAME@example.com and accepts for them. */
export async function addMember(admin: Caller, role: Role, name: string = role) {
  const { code } = await admin.call(createInvitation, { email: `${name}@example.com`, role });
  const { token, member } = await callerOf(admin.url).call(acceptInvitation, {
    code,
    name,
    password: PASSWORD,
  });
  return { ...callerOf(admin.url, token as string), ...member };
}
