import { Client } from "@modelcontextprotocol/client";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { JsonValue } from "../engine/json/value.ts";
import { shorten, withCommas } from "../engine/text/phrases.ts";
import {
  type Connection,
  type HttpServer,
  overHttp,
  overStdio,
  type StdioServer,
} from "./connection.ts";
import { HostNotAllowedError } from "./guard.ts";

export type LiveServer = HttpServer | StdioServer;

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
  const stop = new AbortController();
  const giveUp = (reason: string): void => stop.abort(new Error(reason));
  const timer = setTimeout(giveUp, timeoutMs, `no answer within ${timeoutMs / 1000} s`);
  const limits = { signal: stop.signal, timeout: timeoutMs };
  let connection: Connection | undefined;
  try {
    connection = "url" in server ? overHttp(server, giveUp) : await overStdio(server, giveUp);
    await client.connect(connection.transport, limits);
    const tools = await readAllPages(client, limits);
    await connection.leave?.();
    return tools;
  } catch (error) {
    const causes = causesOf(stop.signal.aborted ? stop.signal.reason : error);
    const refusal = causes.find((cause) => cause instanceof HostNotAllowedError);
    if (refusal) throw refusal;
    const said = shorten(causes.at(-1)?.message ?? String(error), 200);
    const reason = connection?.explainFailure(said) ?? said;
    throw new UnreachableServerError(`Could not list the tools of ${labelOf(server)}: ${reason}`);
  } finally {
    clearTimeout(timer);
    await client.close();
    await connection?.transport.close();
  }
}

async function readAllPages(client: Client, limits: object): Promise<JsonValue[]> {
  const tools: JsonValue[] = [];
  const cursors = new Set<string>();
  let params: { cursor?: string } = {};
  for (let pages = 1; ; pages++) {
    const page = await client.request({ method: "tools/list", params }, ToolsPage, limits);
    for (const tool of page.tools) tools.push(tool as JsonValue);
    if (tools.length > MAX_TOOLS)
      throw new Error(`it lists more than ${withCommas(MAX_TOOLS)} tools`);
    // An empty string is a valid cursor, but servers also send it to mean "no more".
    const isRepeatedBlank = page.nextCursor === "" && cursors.has("");
    if (page.nextCursor == null || isRepeatedBlank) return tools;
    if (cursors.has(page.nextCursor)) throw new Error("its pages never end");
    if (pages === MAX_PAGES) throw new Error(`it has more than ${withCommas(MAX_PAGES)} pages`);
    cursors.add(page.nextCursor);
    params = { cursor: page.nextCursor };
  }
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
