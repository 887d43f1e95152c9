import { setTimeout as sleep } from "node:timers/promises";
import { StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";

export interface HttpServer {
  url: string;
  headers?: Record<string, string>;
  fetch?: typeof fetch;
}

export interface StdioServer {
  command: string;
  args?: string[];
}

export interface Connection {
  transport: Transport;
  /** Improves on the client's own account of a failure. */
  explainFailure(reason: string): string;
  leave?(): Promise<void>;
}

type GiveUp = (reason: string) => void;

const MAX_BYTES = 32 * 1024 * 1024;
const TOO_LARGE = "it sent more than 32 MiB";
const LAST_WORDS_CHARACTERS = 1000;
const LEAVING_MS = 1000;

const WRONG_ADDRESS =
  "Give its Streamable HTTP address, which often ends in /mcp. Download a document to import it.";
const ADVICE_BY_STATUS: Record<number, string> = {
  401: "It wants a credential, in a header such as Authorization.",
  403: "It does not let this caller in.",
  404: WRONG_ADDRESS,
  405: WRONG_ADDRESS,
};

export function overHttp(server: HttpServer, giveUp: GiveUp): Connection {
  let bytes = 0;
  let status = 0;
  const countingFetch = async (url: string | URL, init?: RequestInit): Promise<Response> => {
    if (init?.method === "POST") status = 0;
    const response = await (server.fetch ?? fetch)(url, init);
    if (init?.method === "POST") status = response.status;
    if (!response.body) return response;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, onward) => {
        bytes += chunk.length;
        if (bytes <= MAX_BYTES) return onward.enqueue(chunk);
        giveUp(TOO_LARGE);
        onward.error(new Error(TOO_LARGE));
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
  const transport = new StreamableHTTPClientTransport(new URL(server.url), {
    requestInit: { headers: server.headers },
    fetch: countingFetch,
    // The guarded fetch checks every hop, and drops credentials when the origin changes.
    redirectPolicy: server.fetch ? "follow" : "same-origin",
  });

  return {
    transport,
    explainFailure: (reason) =>
      status < 400 ? reason : `it answered HTTP ${status}. ${ADVICE_BY_STATUS[status] ?? reason}`,
    // A courtesy to session-bound servers. The list is already in hand if it fails or stalls.
    leave: async () => {
      const patience = sleep(LEAVING_MS, undefined, { ref: false });
      await Promise.race([transport.terminateSession().catch(() => undefined), patience]);
    },
  };
}

export async function overStdio(server: StdioServer, giveUp: GiveUp): Promise<Connection> {
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  // The user runs this command themselves, and servers read their keys from the environment.
  const { TOOLCHARTER_TOKEN: _registryToken, ...env } = process.env as Record<string, string>;
  const transport = new StdioClientTransport({
    ...server,
    env,
    stderr: "pipe",
    maxBufferSize: MAX_BYTES,
  });
  transport.onerror = ({ message }) => {
    if (message.startsWith("ReadBuffer exceeded")) giveUp(TOO_LARGE);
  };
  let lastWords = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    lastWords = (lastWords + chunk).slice(-LAST_WORDS_CHARACTERS);
  });
  return {
    transport,
    explainFailure: (reason) =>
      lastWords ? `${reason}. It printed:\n${lastWords.trim()}` : reason,
  };
}
