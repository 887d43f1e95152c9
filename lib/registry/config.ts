import path from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import type { ModelEndpoint } from "../live/model.ts";

const httpUrl = z.url({
  protocol: /^https?$/,
  error: "Expected an http or https address.",
  abort: true,
});

function wholeNumber(most: number): z.ZodType<number, string> {
  const error = `Expected a whole number from 0 to ${most}.`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().max(most, error));
}

const headersByOrigin = z.string().transform((text, context) => {
  try {
    const given = z.record(httpUrl, z.record(z.string(), z.string())).parse(JSON.parse(text));
    return Object.fromEntries(
      Object.entries(given).map(([url, headers]) => [new URL(url).origin, headers]),
    );
  } catch {
    context.addIssue('Expected JSON such as {"https://host": {"Authorization": "Bearer …"}}.');
    return z.NEVER;
  }
});

const variables = z.object({
  PORT: wholeNumber(65_535).default(3000),
  TOOLCHARTER_HOST: z.string().default("127.0.0.1"),
  TOOLCHARTER_DATA_DIR: z.string().default(() => envPaths("toolcharter", { suffix: "" }).data),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "Expected postgresql://user:password@host/database.")
    // Otherwise part of the password would be taken for the host, and be looked up and printed.
    .refine(
      (url) => !/#|^\w+:\/\/[^/?]*(\/[^?]*|\?[^=]*)@/.test(url),
      'Write "/", "?" and "#" in a password as %2F, %3F and %23, or put it in PGPASSWORD.',
    )
    .optional(),
  TOOLCHARTER_SETUP_CODE: z.string().max(200).optional(),
  TOOLCHARTER_PUBLIC_URL: httpUrl
    .refine(
      (url) => new URL(url).href === `${new URL(url).origin}/`,
      "Expected only a scheme, host and port, with no path.",
    )
    .transform((url) => new URL(url).origin)
    .optional(),
  TOOLCHARTER_PROXY_COUNT: wholeNumber(10).default(0),
  TOOLCHARTER_PAGES: z.stringbool().default(true),
  TOOLCHARTER_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  TOOLCHARTER_DRIFT_SECONDS: wholeNumber(604_800).default(3600),
  TOOLCHARTER_DRIFT_HEADERS: headersByOrigin.default({}),
  TOOLCHARTER_MODEL_URL: httpUrl
    .refine((url) => new URL(url).username === "", "Put the key in TOOLCHARTER_MODEL_KEY.")
    .optional(),
  TOOLCHARTER_MODEL: z.string().optional(),
  TOOLCHARTER_MODEL_KEY: z.string().optional(),
  TOOLCHARTER_OIDC_ISSUER: httpUrl.optional(),
  TOOLCHARTER_OIDC_CLIENT_ID: z.string().optional(),
  TOOLCHARTER_OIDC_CLIENT_SECRET: z.string().optional(),
  TOOLCHARTER_OIDC_NAME: z.string().default("single sign-on"),
  TOOLCHARTER_OIDC_TRUST_EMAIL: z.stringbool().default(false),
});

export interface IdentityProvider {
  name: string;
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** For providers that own their users' addresses and send no `email_verified`. */
  trustsEmail: boolean;
}

/** What the environment sets, for this process. What admins set is in settings/. */
export interface Config {
  port: number;
  host: string;
  dataDir: string;
  databaseUrl?: string;
  setupCode?: string;
  /** The origin that browsers use. */
  publicUrl?: string;
  /** How many proxies in front of the registry add to X-Forwarded-For. */
  proxyCount: number;
  servesPages: boolean;
  logLevel: string;
  /** Between scheduled drift checks of one server. Zero turns them off. */
  driftSeconds: number;
  /** What drift checks send to live servers, by origin. */
  driftHeaders: Record<string, Record<string, string>>;
  /** What selection tests ask. Without it they are lexical. */
  model?: ModelEndpoint;
  identityProvider?: IdentityProvider;
}

function modelOf(values: z.output<typeof variables>): ModelEndpoint | undefined {
  const { TOOLCHARTER_MODEL_URL: url, TOOLCHARTER_MODEL: model } = values;
  if (!url && !model) return undefined;
  if (!url || !model) throw new Error("Set both TOOLCHARTER_MODEL_URL and TOOLCHARTER_MODEL.");
  return { url, model, key: values.TOOLCHARTER_MODEL_KEY };
}

function identityProviderOf(values: z.output<typeof variables>): IdentityProvider | undefined {
  const { TOOLCHARTER_OIDC_ISSUER: issuer, TOOLCHARTER_OIDC_CLIENT_ID: clientId } = values;
  const clientSecret = values.TOOLCHARTER_OIDC_CLIENT_SECRET;
  if (!issuer && !clientId && !clientSecret) return undefined;
  if (!issuer || !clientId) {
    throw new Error(
      "Single sign-on needs both TOOLCHARTER_OIDC_ISSUER and TOOLCHARTER_OIDC_CLIENT_ID.",
    );
  }
  const trustsEmail = values.TOOLCHARTER_OIDC_TRUST_EMAIL;
  return { name: values.TOOLCHARTER_OIDC_NAME, issuer, clientId, clientSecret, trustsEmail };
}

/** Names every wrong variable at once, and never quotes a value: it may hold a password. */
export function readConfig(environment: Record<string, string | undefined>): Config {
  const given = Object.entries(environment).map(([name, value]) => [
    name,
    value?.trim() || undefined,
  ]);
  const parsed = variables.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    throw new Error(
      parsed.error.issues.map((issue) => `${issue.path.join()}: ${issue.message}`).join("\n"),
    );
  }
  const values = parsed.data;
  return {
    port: values.PORT,
    host: values.TOOLCHARTER_HOST,
    dataDir: path.resolve(values.TOOLCHARTER_DATA_DIR),
    databaseUrl: values.DATABASE_URL,
    setupCode: values.TOOLCHARTER_SETUP_CODE,
    publicUrl: values.TOOLCHARTER_PUBLIC_URL,
    proxyCount: values.TOOLCHARTER_PROXY_COUNT,
    servesPages: values.TOOLCHARTER_PAGES,
    logLevel: values.TOOLCHARTER_LOG_LEVEL,
    driftSeconds: values.TOOLCHARTER_DRIFT_SECONDS,
    driftHeaders: values.TOOLCHARTER_DRIFT_HEADERS,
    model: modelOf(values),
    identityProvider: identityProviderOf(values),
  };
}
