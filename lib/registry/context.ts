import type { Logger } from "pino";
import type { Permission } from "../api/operations/define.ts";
import type { Role } from "../api/operations/roles.ts";
import type { Database } from "../db/database.ts";
import type { EventBus } from "../db/events.ts";
import type { Config } from "./config.ts";
import type { Jobs } from "./jobs.ts";

/** One running replica: what every use case is given. */
export interface Registry {
  db: Database;
  events: EventBus;
  jobs: Jobs;
  log: Logger;
  config: Config & { publicUrl: string };
  /** Fires when shutdown begins, while requests are still draining. */
  closing: AbortSignal;
  /** Runs after requests and jobs have finished, and before the database closes. */
  onClose(cleanUp: () => unknown): void;
}

/** Who is calling. A token acts as its creator, with no more than their current role allows. */
export interface Actor {
  id: string;
  name: string;
  email: string;
  role: Role;
  permissions: ReadonlySet<Permission>;
  token?: {
    id: string;
    name: string;
    /** Undefined means all. */
    manifests?: string[];
    environments?: string[];
  };
}

/** State that a replica keeps in memory, such as a cache: made once per registry, on first use. */
export function defineService<Service>(
  create: (registry: Registry) => Service,
): (registry: Registry) => Service {
  const instances = new WeakMap<Registry, Service>();
  return (registry) => {
    const existing = instances.get(registry);
    if (existing !== undefined) return existing;
    const service = create(registry);
    instances.set(registry, service);
    return service;
  };
}
