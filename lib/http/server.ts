import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIPv6, type Socket } from "node:net";

/** Longer than load balancers keep an idle connection, or they would reuse one that is closing. */
const KEEP_ALIVE_MS = 75_000;
const SWEEP_MS = 50;
/** At shutdown, how long a connection that has sent nothing yet gets to begin its request. */
const FIRST_BYTE_MS = 500;

const connectionsOf = new WeakMap<Server, Set<Socket>>();

export function createHttpServer(listener: RequestListener): Server {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  const connections = new Set<Socket>();
  connectionsOf.set(server, connections);
  return server.on("connection", (socket) => {
    connections.add(socket);
    socket.once("close", () => connections.delete(socket));
  });
}

/** Browsers and proxies connect ahead of need, and Node does not count such a connection as idle. */
function closeUnusedConnections(server: Server): void {
  for (const socket of connectionsOf.get(server) ?? []) {
    if (socket.bytesRead === 0) socket.destroy();
  }
}

/** Gives the port that was taken, and the origin at which this machine reaches the server. */
export async function listenAt(
  server: Server,
  { host, port }: { host: string; port: number },
): Promise<{ origin: string; port: number }> {
  await once(server.listen(port, host), "listening");
  const taken = (server.address() as AddressInfo).port;
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return { origin: `http://${isIPv6(name) ? `[${name}]` : name}:${taken}`, port: taken };
}

/** Stops accepting, and resolves once no request is left. At the deadline the rest are cut off. */
export async function drain(server: Server, deadlineMs: number): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A busy connection is never idle for long enough to be swept, so its next answer ends it.
  server.prependListener("request", (_request, response) =>
    response.setHeader("connection", "close"),
  );
  const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_MS);
  const grace = setTimeout(() => closeUnusedConnections(server), FIRST_BYTE_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), deadlineMs);
  await closed;
  clearInterval(sweep);
  clearTimeout(grace);
  clearTimeout(deadline);
}
