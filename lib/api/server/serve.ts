import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Logger } from "pino";
import { startBackgroundWork } from "../../registry/background.ts";
import type { Config } from "../../registry/config.ts";
import type { Registry } from "../../registry/context.ts";
import { createLog } from "../../registry/log.ts";
import { type OpenRegistry, openRegistry } from "../../registry/open.ts";
import { createApi } from "./api.ts";
import { createPages } from "./pages.ts";

/** How long the requests under way get to finish, at shutdown. */
const DRAIN_MS = 25_000;
/** Longer than load balancers keep an idle connection, or they would reuse one that is closing. */
const KEEP_ALIVE_MS = 72_000;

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

async function listen(
  server: Server,
  { host, port }: Config,
): Promise<{ url: string; port: number }> {
  await once(server.listen(port, host), "listening").catch(({ code, message }) => {
    const reason = code === "EADDRINUSE" ? "the port is in use. Set PORT to another" : message;
    throw new Error(`Cannot listen on ${host}, port ${port}: ${reason}.`);
  });
  const bound = (server.address() as AddressInfo).port;
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return { url: `http://${isIPv6(name) ? `[${name}]` : name}:${bound}`, port: bound };
}

/** Stops accepting, and resolves once no request is left. */
export async function drain(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection that is busy now would otherwise be kept alive after its answer.
  server.prependListener("request", (_request, response) =>
    response.setHeader("connection", "close"),
  );
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Runs one replica: the API and the pages on one port, and the background work. */
export async function serve(
  config: Config,
  { isDevelopment = false, log = createLog(config.logLevel) }: ServeOptions = {},
): Promise<RunningRegistry> {
  // Listening comes first, since links need the port. Requests wait until all else is ready.
  const waiting: Parameters<RequestListener>[] = [];
  let route: RequestListener = (...exchange) => void waiting.push(exchange);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) =>
    route(request, response),
  );
  const { url, port } = await listen(server, config);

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
      await drain(server);
      await close();
    },
  };
}
