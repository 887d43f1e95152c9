import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector, fetch as undiciFetch } from "undici";

export class HostNotAllowedError extends Error {
  override name = "HostNotAllowedError";
}

export interface GuardOptions {
  /** Each is a name or an address, with an optional port. "*.example.com" covers subdomains. */
  allowedHosts: readonly string[];
  resolve?: (hostname: string) => Promise<LookupAddress[]>;
}

const MAX_RESPONSE_BYTES = 32 * 1024 * 1024;

/**
 * An internal server may well have a private address. These ranges are different: they lead to
 * the registry's own machine or to its cloud's credentials, which whoever controls an allowed
 * name's DNS must not be able to choose.
 */
const SENSITIVE_RANGES = ["loopback", "linkLocal", "unspecified", "broadcast", "multicast"];
const METADATA_ADDRESSES = ["fd00:ec2::254", "100.100.100.200"];

/**
 * A `fetch` that connects only to allowed hosts. The check is made as each connection opens, so
 * it covers redirects, and the address that was checked is the one that is dialled.
 */
export function createGuardedFetch(options: GuardOptions): typeof fetch {
  const dispatcher = new Agent({
    maxResponseSize: MAX_RESPONSE_BYTES,
    connect(target, callback) {
      const port = Number(target.port || (target.protocol === "https:" ? 443 : 80));
      const dial = async (): Promise<void> => {
        const addresses = await permittedAddresses(target.hostname, port, options);
        const connect = buildConnector({
          autoSelectFamily: true,
          lookup: (_hostname, _options, done) => done(null, addresses),
        });
        connect(target, callback);
      };
      dial().catch((error: Error) => callback(error, null));
    },
  });

  const guarded = async (input: string | URL, init?: object): Promise<unknown> => {
    const { protocol } = new URL(input);
    if (protocol !== "http:" && protocol !== "https:") {
      throw new HostNotAllowedError(`Only http and https addresses are allowed, not ${protocol}`);
    }
    try {
      return await undiciFetch(input, { ...init, dispatcher });
    } catch (error) {
      const cause = error instanceof Error ? error.cause : undefined;
      throw cause instanceof HostNotAllowedError ? cause : error;
    }
  };
  return guarded as typeof fetch;
}

async function permittedAddresses(
  hostname: string,
  port: number,
  { allowedHosts, resolve = (name) => lookup(name, { all: true }) }: GuardOptions,
): Promise<LookupAddress[]> {
  const isAllowed = (host: string): boolean =>
    allowedHosts.some((entry) => covers(entry, host, port));
  const host = bare(hostname);
  if (!isAllowed(host)) {
    throw new HostNotAllowedError(
      `${hostname}:${port} is not among the allowed hosts. An admin can add it in Settings.`,
    );
  }
  if (isIP(host)) return [{ address: host, family: isIP(host) }];

  const addresses = await resolve(host);
  const meansThisMachine = (address: string): boolean =>
    host === "localhost" && ipaddr.process(address).range() === "loopback";
  const refused = addresses.find(
    ({ address }) => isSensitive(address) && !meansThisMachine(address) && !isAllowed(address),
  );
  if (refused) {
    throw new HostNotAllowedError(
      `${host} resolves to ${refused.address}, which must be allowed by its address.`,
    );
  }
  return addresses;
}

function isSensitive(address: string): boolean {
  const parsed = ipaddr.process(address);
  return SENSITIVE_RANGES.includes(parsed.range()) || METADATA_ADDRESSES.includes(String(parsed));
}

function covers(entry: string, host: string, port: number): boolean {
  const written = isIP(entry) === 6 ? `[${entry}]` : entry;
  const [, name = written, allowedPort] = /^(.*):(\d+)$/.exec(written) ?? [];
  if (allowedPort !== undefined && Number(allowedPort) !== port) return false;
  const allowed = bare(name);
  return allowed.startsWith("*.") ? host.endsWith(allowed.slice(1)) : host === allowed;
}

function bare(hostname: string): string {
  return hostname.toLowerCase().replace(/^\[|\]$|\.$/g, "");
}
