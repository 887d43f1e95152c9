import { type GenericOAuthConfig, genericOAuth } from "better-auth/plugins/generic-oauth";
import { email as emailField, label } from "../../api/operations/fields.ts";
import type { IdentityProvider } from "../config.ts";
import type { Registry } from "../context.ts";
import { readSettings } from "../settings/settings.ts";
import { join } from "./join.ts";
import { lockMembers } from "./members.ts";
import { isSetupNeeded } from "./setup.ts";

export const OIDC_PROVIDER = "oidc";

/** Makes a member of someone whom the provider vouches for, if an admin has allowed it. */
function admit({ db }: Registry, email: string, name: string): Promise<void> {
  return db.transaction(async (tx) => {
    await lockMembers(tx);
    const known = await tx.member.findUnique({ where: { email } });
    if (known?.removedAt === null || (await isSetupNeeded(tx))) return;

    const invitation = await tx.invitation.findFirst({
      where: { email, expiresAt: { gt: new Date() } },
    });
    // Someone who was removed comes back only by invitation.
    const role = invitation?.role ?? (known ? null : (await readSettings(tx)).singleSignOnRole);
    if (role) await join(tx, { name, email, role, through: "single sign-on" });
  });
}

/** Better Auth itself never creates a member: it links the identity to the one with that email. */
export function singleSignOnPlugin(
  registry: Registry,
  provider: IdentityProvider,
): ReturnType<typeof genericOAuth> {
  const mapProfileToUser: GenericOAuthConfig["mapProfileToUser"] = async (profile) => {
    const email = emailField.safeParse(profile.email).data;
    const emailVerified =
      email !== undefined && (profile.emailVerified === true || provider.trustsEmail);
    if (emailVerified) await admit(registry, email, label.safeParse(profile.name).data ?? email);
    return { emailVerified };
  };

  return genericOAuth({
    config: [
      {
        providerId: OIDC_PROVIDER,
        discoveryUrl: `${provider.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
        clientId: provider.clientId,
        clientSecret: provider.clientSecret,
        scopes: ["openid", "email", "profile"],
        pkce: true,
        requireIdTokenVerification: true,
        disableSignUp: true,
        disableProviderLogout: true,
        mapProfileToUser,
      },
    ],
  });
}
