import { isAPIError } from "better-auth/api";
import { hashPassword, verifyPassword } from "better-auth/crypto";
import type { Member as MemberRow } from "../../db/generated/client.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { invalidAt, Refusal, unavailable } from "../errors.ts";
import { limitGuesses } from "./attempts.ts";
import { defineAuth } from "./better-auth.ts";
import { PASSWORD_PROVIDER, setPasswordHash } from "./passwords.ts";
import { actorOf } from "./roles.ts";

/** The values of Set-Cookie headers. */
export type Cookies = string[];

interface Credentials {
  email: string;
  password: string;
}

const authOf = defineAuth(() => []);

export async function actorOfCookie(
  registry: Registry,
  cookie: string,
): Promise<Actor | undefined> {
  const { api } = await authOf(registry);
  const session = await api.getSession({ headers: new Headers({ cookie }) }).catch((error) => {
    // Better Auth hides the database's error. It must not read as "signed out".
    throw isAPIError(error) ? unavailable("Your session cannot be checked just now.") : error;
  });
  const member = session?.user as MemberRow | undefined;
  return member && !member.removedAt ? actorOf(member) : undefined;
}

export async function startSession(
  registry: Registry,
  { email, password }: Credentials,
): Promise<Cookies> {
  const { api } = await authOf(registry);
  try {
    const { headers } = await api.signInEmail({ body: { email, password }, returnHeaders: true });
    return headers.getSetCookie();
  } catch (error) {
    if (!isAPIError(error) || error.statusCode >= 500) throw error;
    throw new Refusal(401, "wrong-credentials", "The email or password is wrong.");
  }
}

export function signIn(
  registry: Registry,
  credentials: Credentials,
  address: string,
): Promise<Cookies> {
  return limitGuesses(registry, { address, target: credentials.email }, () =>
    startSession(registry, credentials),
  );
}

export async function signOut(registry: Registry, cookie = ""): Promise<Cookies> {
  const { api } = await authOf(registry);
  const { headers } = await api.signOut({ headers: new Headers({ cookie }), returnHeaders: true });
  return headers.getSetCookie();
}

/** Ends all of the member's sessions. */
export async function changePassword(
  registry: Registry,
  actor: Actor,
  { currentPassword, newPassword }: { currentPassword: string; newPassword: string },
  address: string,
): Promise<void> {
  const { db } = registry;
  await limitGuesses(registry, { address, target: actor.email }, async () => {
    const account = await db.client.account.findFirst({
      where: { userId: actor.id, providerId: PASSWORD_PROVIDER },
    });
    if (!account?.password) {
      const message = "You sign in through single sign-on, and have no password here.";
      throw invalidAt("/currentPassword", message);
    }
    if (!(await verifyPassword({ hash: account.password, password: currentPassword }))) {
      throw invalidAt("/currentPassword", "The current password is wrong.");
    }
  });

  const hash = await hashPassword(newPassword);
  await db.transaction(async (tx) => {
    await setPasswordHash(tx, actor.id, hash);
    await tx.session.deleteMany({ where: { userId: actor.id } });
    await recordAudit(tx, actor, {
      action: "member.password-changed",
      subject: `member:${actor.email}`,
      summary: "Changed their password",
    });
  });
}
