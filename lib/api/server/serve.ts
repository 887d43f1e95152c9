import type { RequestListener } from "node:http";
import type { Logger } from "pino";
import { createHttpServer, drain, listenAt } from "../../http/server.ts";
import { startBackgroundWork } from "../../registry/background.ts";
import type { Config } from "../../registry/config.ts";
import type { Registry } from "../../registry/context.ts";
import { createLog } from "../../registry/log.ts";
import { type OpenRegistry, openRegistry } from "../../registry/open.ts";
import { createApi } from "./api.ts";
import { createPages } from "./pages.ts";

/** How long the requests under way get to finish, at shutdown. */
export const DRAIN_MS = 25_000;

export interface RunningRegistry {
  /** Where this process listens, which behind a proxy is not the public address. */
  url: string;
  registry: Registry;
  /** Lets the requests under way finish, then closes the database. */
  close(): Promise<void>;
}

interface ServeOptions {
  /** Compile pages as they are asked for. */
  isDevelopment?: boolean;
  log?: Logger;
}

function cannotListen({ host, port }: Config, { code, message }: NodeJS.ErrnoException): Error {
  const reason = code === "EADDRINUSE" ? "the port is in use. Set PORT to another" : message;
  return new Error(`Cannot listen on ${host}, port ${port}: ${reason}.`);
}

/** Runs one replica: the API and the pages on one port, and the background work. */
export async function serve(
  config: Config,
  { isDevelopment = false, log = createLog(config.logLevel) }: ServeOptions = {},
): Promise<RunningRegistry> {
  // Listening comes first, since links need the port. Requests wait until all else is ready.
  const waiting: Parameters<RequestListener>[] = [];
  let route: RequestListener = (...exchange) => void waiting.push(exchange);
  const server = createHttpServer((request, response) => route(request, response));
  const { origin: url, port } = await listenAt(server, config).catch((error) => {
    throw cannotListen(config, error);
  });

  let registry: OpenRegistry | undefined;
  try {
    registry = await openRegistry({ ...config, port, publicUrl: config.publicUrl ?? url }, log);
    const api = await createApi(registry);
    const pages = config.servesPages ? await createPages(registry, server, isDevelopment) : api;
    startBackgroundWork(registry);
    route = (request, response) =>
      (request.url?.startsWith("/api/") ? api : pages)(request, response);
  } catch (error) {
    server.close().closeAllConnections();
    await registry?.close();
    throw error;
  }
  for (const exchange of waiting.splice(0)) route(...exchange);

  const { beginClosing, close } = registry;
  return {
    url,
    registry,
    async close() {
      beginClosing();
      await drain(server, DRAIN_MS);
      await close();
    },
  };
}
