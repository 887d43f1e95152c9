import { parse as parseYaml } from "yaml";
import { z } from "zod";

export type Environment = Record<string, string | undefined>;

export class ConfigError extends Error {
  override name = "ConfigError";
}

const HEADER_NAME = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/;
const HEADER_VALUE = /^[\x20-\x7e]*$/;
const MANAGED_HEADER = /^(mcp-|toolcharter-|content-|(host|accept|connection|traceparent)$)/i;
const MIN_AGENT_KEY_LENGTH = 16;

const name = z.string().min(1);
const count = z.int().positive();
const timerMilliseconds = count.max(2 ** 31 - 1);

export const httpUrl = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL", abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, {
    error: "must not hold a user name or password; give credentials from the environment",
  });

/** The file names the variable that holds a secret, so that the file itself can be committed. */
function secretFrom(environment: Environment): z.ZodType<string> {
  return z
    .strictObject({ env: name }, { error: "must be {env: VARIABLE}: secrets stay out of the file" })
    .transform(({ env }, context) => {
      const value = environment[env]?.trim();
      if (value) return value;
      context.addIssue({ code: "custom", message: `the variable ${env} is not set` });
      return z.NEVER;
    });
}

function configSchema(environment: Environment) {
  const secret = secretFrom(environment);
  const headerValue = z.string().regex(HEADER_VALUE, "must be printable ASCII");
  const headerName = z
    .string()
    .regex(HEADER_NAME)
    .refine((header) => !MANAGED_HEADER.test(header));

  const upstream = z.strictObject({
    url: httpUrl,
    token: secret.pipe(headerValue).optional(),
    headers: z
      .record(headerName, secret.pipe(headerValue), {
        error: "must map header names, other than those the gateway sets, to {env: VARIABLE}",
      })
      .default({}),
  });
  const agent = z.strictObject({
    name,
    key: secret.pipe(
      z.string().min(MIN_AGENT_KEY_LENGTH, `must be ${MIN_AGENT_KEY_LENGTH} characters or more`),
    ),
    scopes: z.array(name).default([]),
    tenant: name.optional(),
  });
  const issuer = z.strictObject({
    issuer: name,
    audience: name,
    jwksUrl: httpUrl,
    tenantClaim: name.default("tenant"),
    taskClaim: name.default("task_id"),
  });

  return z.strictObject({
    manifest: name.optional(),
    environment: name.default("production"),
    host: name.optional(),
    port: z.int().min(0).max(65_535).default(3001),
    allowedHosts: z
      .array(z.string().regex(/^([\w.-]+|\[[\da-f:.]+\])$/i, "must be a host name, with no port"))
      .default([]),
    allowedOrigins: z.array(httpUrl.transform((url) => new URL(url).origin)).default([]),
    upstream: upstream.optional(),
    upstreams: z.record(name, upstream).default({}),
    agents: z
      .array(agent)
      .refine((agents) => new Set(agents.map(({ key }) => key)).size === agents.length, {
        error: "two agents have the same key",
      })
      .default([]),
    issuers: z
      .array(issuer)
      .refine((issuers) => new Set(issuers.map((item) => item.issuer)).size === issuers.length, {
        error: "an issuer is listed twice",
      })
      .default([]),
    redis: secret
      .pipe(z.url({ protocol: /^rediss?$/, error: "must be a redis or rediss URL" }))
      .optional(),
    invalidArguments: z.enum(["is-error", "protocol-error"]).default("is-error"),
    limits: z
      .strictObject({
        callsPerMinute: count.optional(),
        taskWindowSeconds: count.max(86_400).default(3600),
        counters: count.default(200_000),
        timeoutMs: timerMilliseconds.default(30_000),
        requestBytes: count.default(4 * 1024 * 1024),
        resultBytes: count.default(16 * 1024 * 1024),
      })
      .prefault({}),
  });
}

export type ConfigFile = z.output<ReturnType<typeof configSchema>>;
export type UpstreamSettings = NonNullable<ConfigFile["upstream"]>;
export type IssuerSettings = ConfigFile["issuers"][number];

/** Reads the gateway's configuration, in YAML or JSON. Empty text gives the defaults. */
export function parseConfigFile(text: string, environment: Environment): ConfigFile {
  const checked = configSchema(environment).safeParse(readDocument(text) ?? {});
  if (checked.success) return checked.data;
  const problems = checked.error.issues.map(
    (issue) => `${z.core.toDotPath(issue.path) || "top level"}: ${issue.message}`,
  );
  throw new ConfigError(`The gateway's configuration is not valid:\n${problems.join("\n")}`);
}

function readDocument(text: string): unknown {
  try {
    // The parser takes a lone CR for no line break, so a first comment would swallow the file.
    return parseYaml(text.replace(/\r\n?/g, "\n"));
  } catch (error) {
    const [cause] = (error as Error).message.split(":\n");
    throw new ConfigError(`The gateway's configuration cannot be read: ${cause}`);
  }
}
