import { isAPIError } from "better-auth/api";
import { type GenericOAuthConfig, genericOAuth } from "better-auth/plugins/generic-oauth";
import { email as emailField, label } from "../../api/operations/fields.ts";
import type { IdentityProvider } from "../config.ts";
import type { Registry } from "../context.ts";
import { notFound, Refusal } from "../errors.ts";
import { readSettings } from "../settings/settings.ts";
import { defineAuth } from "./better-auth.ts";
import { join } from "./join.ts";
import { lockMembers } from "./members.ts";
import type { Cookies } from "./sessions.ts";
import { isSetupNeeded } from "./setup.ts";

const OIDC_PROVIDER = "oidc";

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
function singleSignOnPlugin(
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

/** Apart from the one that checks sessions: it waits for the provider, which may be down. */
const authOf = defineAuth((registry) => {
  const { identityProvider } = registry.config;
  if (!identityProvider) throw notFound("This registry has no identity provider.");
  return [singleSignOnPlugin(registry, identityProvider)];
});

export async function startSingleSignOn(
  registry: Registry,
  next: string,
): Promise<{ url: string; cookies: Cookies }> {
  const { identityProvider, publicUrl } = registry.config;
  const { api } = await authOf(registry);
  try {
    const { response, headers } = await api.signInSocial({
      body: {
        provider: OIDC_PROVIDER,
        callbackURL: publicUrl + next,
        errorCallbackURL: `${publicUrl}/sign-in`,
      },
      returnHeaders: true,
    });
    return { url: response.url ?? "", cookies: headers.getSetCookie() };
  } catch (error) {
    if (!isAPIError(error)) throw error;
    throw new Refusal(
      502,
      "provider-unreachable",
      `The identity provider at ${identityProvider?.issuer} cannot be reached.`,
    );
  }
}

/** The only one of Better Auth's own routes that can be reached. It answers with a redirect. */
export async function finishSingleSignOn(
  registry: Registry,
  path: string,
  cookie = "",
): Promise<Response> {
  const { handler } = await authOf(registry);
  return handler(new Request(registry.config.publicUrl + path, { headers: { cookie } }));
}
