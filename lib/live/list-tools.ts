import {
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { JsonValue } from "../engine/json/value.ts";
import { shorten } from "../engine/text/phrases.ts";
import { HostNotAllowedError } from "./guard.ts";

export type LiveServer =
  | { url: string; headers?: Record<string, string>; fetch?: typeof fetch }
  | { command: string; args?: string[] };

/** The server could not be reached, or did not answer as an MCP server does. */
export class UnreachableServerError extends Error {
  override name = "UnreachableServerError";
}

const MAX_PAGES = 1000;
const MAX_TOOLS = 20_000;

/**
 * The SDK's own `listTools` fails the whole list over one odd tool, drops some tools and fields,
 * and reorders keys. Import and drift need the tools exactly as the server wrote them.
 */
const ToolsPage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

/** Lists every tool of a live server, of either protocol era. It never calls one. */
export async function listLiveTools(
  server: LiveServer,
  { timeoutMs = 30_000 }: { timeoutMs?: number } = {},
): Promise<JsonValue[]> {
  const client = new Client(
    { name: manifest.name, version: manifest.version },
    { versionNegotiation: { mode: "auto" } },
  );
  const limits = { signal: AbortSignal.timeout(timeoutMs), timeout: timeoutMs };
  let transport: Transport | undefined;
  try {
    transport = await transportTo(server);
    await client.connect(transport, limits);
    const tools = await readAllPages(client, limits);
    if (transport instanceof StreamableHTTPClientTransport) await endSession(transport);
    return tools;
  } catch (error) {
    const causes = causesOf(error);
    const refusal = causes.find((cause) => cause instanceof HostNotAllowedError);
    if (refusal) throw refusal;
    const reason = limits.signal.aborted
      ? `no answer within ${timeoutMs / 1000} s`
      : shorten(causes.at(-1)?.message ?? String(error), 200);
    throw new UnreachableServerError(`Could not list the tools of ${labelOf(server)}: ${reason}`);
  } finally {
    await client.close();
    await transport?.close();
  }
}

async function transportTo(server: LiveServer): Promise<Transport> {
  if ("url" in server) {
    return new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
      fetch: server.fetch,
      // The guarded fetch checks every hop, and drops credentials when the origin changes.
      redirectPolicy: server.fetch ? "follow" : "same-origin",
    });
  }
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  // The user runs this command themselves, and servers read their keys from the environment.
  const { TOOLCHARTER_TOKEN: _registryToken, ...env } = process.env as Record<string, string>;
  return new StdioClientTransport({ ...server, env, stderr: "ignore" });
}

async function readAllPages(client: Client, limits: object): Promise<JsonValue[]> {
  const tools: JsonValue[] = [];
  const cursors = new Set<string>();
  let params: { cursor?: string } = {};
  for (;;) {
    const page = await client.request({ method: "tools/list", params }, ToolsPage, limits);
    for (const tool of page.tools) tools.push(tool as JsonValue);
    if (tools.length > MAX_TOOLS) throw new Error(`it lists more than ${MAX_TOOLS} tools`);
    // An empty string is a valid cursor, but servers also send it to mean "no more".
    const isRepeatedBlank = page.nextCursor === "" && cursors.has("");
    if (page.nextCursor == null || isRepeatedBlank) return tools;
    if (cursors.has(page.nextCursor) || cursors.size >= MAX_PAGES) {
      throw new Error("its pages never end");
    }
    cursors.add(page.nextCursor);
    params = { cursor: page.nextCursor };
  }
}

/** A courtesy to session-bound servers. The list is already in hand if it fails or stalls. */
async function endSession(transport: StreamableHTTPClientTransport): Promise<void> {
  const patience = new Promise((resolve) => setTimeout(resolve, 1000).unref());
  await Promise.race([transport.terminateSession().catch(() => undefined), patience]);
}

function causesOf(error: unknown): Error[] {
  if (!(error instanceof Error)) return [];
  const { data } = error as { data?: { cause?: unknown } };
  return [error, ...causesOf(error.cause ?? data?.cause)];
}

/** Leaves out the query and any password, which often hold keys. */
function labelOf(server: LiveServer): string {
  if (!("url" in server)) return server.command;
  if (!URL.canParse(server.url)) return "that address";
  const { origin, pathname } = new URL(server.url);
  return origin + pathname;
}
