import { getOwn } from "../../engine/json/value.ts";
import { isLoopback } from "../http/origin.ts";
import { ConfigError, type ConfigFile, type Environment, httpUrl } from "./file.ts";

/** What the command line may set. It wins over the file. */
export interface Flags {
  manifest?: string;
  env?: string;
  /** Each is a URL, or SERVER=URL. */
  upstream?: string[];
  host?: string;
  port?: number;
  /** False for `--no-auth`. */
  auth?: boolean;
  tenant?: string;
  invalidArguments?: ConfigFile["invalidArguments"];
  forwardAuth?: boolean;
}

export interface Settings extends ConfigFile {
  manifest: string;
  host: string;
  /** Set under `--no-auth`: every request comes from this one local caller. */
  localCaller?: { tenant?: string };
  forwardAuth: boolean;
}

export function resolveSettings(file: ConfigFile, flags: Flags, variables: Environment): Settings {
  const manifest = flags.manifest ?? file.manifest;
  if (!manifest) throw new ConfigError("Give a manifest's name or a file with --manifest.");

  const settings: Settings = {
    ...file,
    manifest,
    environment: flags.env ?? file.environment,
    host: flags.host ?? file.host ?? (variables.TOOLCHARTER_HOST || "127.0.0.1"),
    port: flags.port ?? file.port,
    ...withUpstreamFlags(file, flags.upstream ?? []),
    invalidArguments: flags.invalidArguments ?? file.invalidArguments,
    localCaller: flags.auth === false ? { tenant: flags.tenant } : undefined,
    forwardAuth: flags.forwardAuth === true,
  };
  const conflict = findConflict(settings, flags);
  if (conflict) throw new ConfigError(conflict);
  return settings;
}

/** A flag replaces an address, and keeps the credentials that the file gives that server. */
function withUpstreamFlags(
  file: ConfigFile,
  flags: string[],
): Pick<ConfigFile, "upstream" | "upstreams"> {
  let { upstream, upstreams } = file;
  const given = new Set<string | undefined>();
  for (const flag of flags) {
    const [, server, address = flag] = /^([\w.-]+)=(.*)$/.exec(flag) ?? [];
    if (given.has(server)) {
      throw new ConfigError("Give each server one address, as in --upstream SERVER=URL.");
    }
    given.add(server);
    const configured = server === undefined ? upstream : getOwn(upstreams, server);
    const settings = { headers: {}, ...configured, url: checkUpstreamUrl(address) };
    if (server === undefined) upstream = settings;
    else upstreams = { ...upstreams, [server]: settings };
  }
  return { upstream, upstreams };
}

function checkUpstreamUrl(url: string): string {
  const checked = httpUrl.safeParse(url);
  if (checked.success) return checked.data;
  throw new ConfigError(`--upstream ${checked.error.issues[0]?.message}.`);
}

function findConflict(settings: Settings, flags: Flags): string | undefined {
  const hasCredentials = settings.agents.length + settings.issuers.length > 0;
  const hasUpstream = settings.upstream !== undefined || Object.keys(settings.upstreams).length > 0;
  if (settings.localCaller && !isLoopback(settings.host)) {
    return `--no-auth is refused off loopback, and ${settings.host} is not a loopback address. Configure agents or issuers instead.`;
  }
  if (settings.localCaller && hasCredentials) {
    return "--no-auth would ignore the agents and issuers in the configuration. Use one or the other.";
  }
  if (!settings.localCaller && !hasCredentials) {
    return "Nobody could call this gateway. List agents or issuers in a --config file, or pass --no-auth for local use.";
  }
  if (!settings.localCaller && flags.tenant !== undefined) {
    return "--tenant is for --no-auth. An authenticated caller's tenant comes from its credential.";
  }
  if (!isLoopback(settings.host) && settings.allowedHosts.length === 0) {
    return "Off loopback, list the host names that clients use under allowedHosts.";
  }
  if (settings.forwardAuth && hasUpstream) {
    return "--forward-auth calls no server, so it takes no upstream.";
  }
  if (!settings.forwardAuth && !hasUpstream) return "Give the MCP server's URL with --upstream.";
  return undefined;
}
