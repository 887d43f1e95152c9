import type { Logger } from "pino";
import { createHttpServer, drain, listenAt } from "../http/server.ts";
import type { Settings } from "./config/settings.ts";
import { createRoutes } from "./http/routes.ts";
import { Catalogue, type ManifestSource } from "./manifest/catalogue.ts";
import { Mailbox } from "./state/mailbox.ts";
import { MemoryStore } from "./state/memory-store.ts";
import type { Store } from "./state/store.ts";
import { PolicyStep } from "./steps/policy.ts";
import { Recorder } from "./steps/record.ts";
import { Upstreams } from "./upstream/upstreams.ts";

export interface Gateway {
  /** The endpoint that agents, or other proxies, are to use. */
  url: string;
  /** Takes no new request, and gives running calls some time to finish. */
  close(): Promise<void>;
}

const DRAIN_MS = 10_000;

export async function startGateway(
  settings: Settings,
  source: ManifestSource,
  log: Logger,
): Promise<Gateway> {
  const store = await openStore(settings, log);
  const upstreams = new Upstreams(settings);
  const catalogue = new Catalogue(log, (tools) => {
    if (settings.forwardAuth) return;
    for (const server of new Set(tools.map((tool) => tool.server))) {
      if (!upstreams.find(server)) log.error({ server }, "No upstream is set for this server");
    }
  });
  const routes = createRoutes({
    settings,
    log,
    catalogue,
    upstreams,
    policy: new PolicyStep(settings.limits, store),
    mailbox: new Mailbox(store),
    recorder: new Recorder(log, catalogue),
  });
  const server = createHttpServer(routes);
  const stopping = new AbortController();

  const close = async (): Promise<void> => {
    stopping.abort();
    await drain(server, DRAIN_MS);
    await Promise.all(upstreams.all().map((upstream) => upstream.close()));
    store.close?.();
  };

  try {
    await source(catalogue, log, stopping.signal);
    const { origin } = await listenAt(server, settings);
    return { url: origin + (settings.forwardAuth ? "/check" : "/mcp"), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openStore({ redis, limits }: Settings, log: Logger): Promise<Store> {
  if (!redis) return new MemoryStore(limits.counters);
  const { connectRedisStore } = await import("./state/redis-store.ts");
  return connectRedisStore(redis, log);
}
