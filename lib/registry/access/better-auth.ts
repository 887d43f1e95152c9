import { prismaAdapter } from "better-auth/adapters/prisma";
import { type BetterAuthOptions, betterAuth } from "better-auth/minimal";
import { PASSWORD_LENGTH } from "../../api/operations/access.ts";
import { defineService, type Registry } from "../context.ts";
import { sharedSecret } from "./secrets.ts";

const SESSION_SECONDS = 14 * 86_400;

/** The provider is asked only who someone is, so its tokens are not worth the risk of keeping. */
const withoutProviderTokens = {
  before: async <Account extends object>(account: Account) => ({
    data: { ...account, accessToken: null, refreshToken: null, idToken: null },
  }),
};

function optionsFor(registry: Registry, secret: string): BetterAuthOptions {
  const { db, config, log } = registry;
  const isMember = async ({ userId }: { userId: string }): Promise<boolean> =>
    (await db.client.member.count({ where: { id: userId, removedAt: null } })) > 0;

  return {
    secret,
    baseURL: config.publicUrl,
    database: prismaAdapter(db.client, { provider: "postgresql" }),
    user: {
      modelName: "member",
      additionalFields: {
        role: { type: "string", input: false },
        removedAt: { type: "date", input: false, required: false },
      },
    },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      // The API counts characters, and this counts UTF-16 units.
      maxPasswordLength: 2 * PASSWORD_LENGTH.max,
    },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    account: { updateAccountOnSignIn: false },
    databaseHooks: {
      session: { create: { before: isMember } },
      account: { create: withoutProviderTokens },
    },
    onAPIError: { errorURL: `${config.publicUrl}/sign-in` },
    // The API's own limit and origin check come first, and cover every replica.
    rateLimit: { enabled: false },
    advanced: {
      cookiePrefix: "toolcharter",
      useSecureCookies: config.publicUrl.startsWith("https:"),
      ipAddress: { disableIpTracking: true },
    },
    telemetry: { enabled: false },
    // Its further arguments can hold tokens and profiles.
    logger: { log: (level, message) => log[level === "error" ? "warn" : "debug"](String(message)) },
  };
}

type Auth = ReturnType<typeof betterAuth<BetterAuthOptions>>;

/** Better Auth keeps passwords, session cookies and the OIDC exchange. Membership is ours. */
export function defineAuth(
  pluginsOf: (registry: Registry) => BetterAuthOptions["plugins"],
): (registry: Registry) => Promise<Auth> {
  const holderOf = defineService((): { auth?: Auth } => ({}));
  return async (registry) => {
    const holder = holderOf(registry);
    if (holder.auth) return holder.auth;
    const plugins = pluginsOf(registry);
    const secret = await sharedSecret(registry.db.client, "sessions");
    holder.auth ??= betterAuth<BetterAuthOptions>({ ...optionsFor(registry, secret), plugins });
    return holder.auth;
  };
}
