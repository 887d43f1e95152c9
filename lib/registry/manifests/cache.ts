import { LRUCache } from "lru-cache";
import type { EventBus } from "../../db/events.ts";
import { databaseFailureOf } from "../../db/failures.ts";
import { assertMayReadManifest } from "../access/manifest-access.ts";
import { type Actor, defineService, type Registry } from "../context.ts";
import { assertEnvironment } from "../releases/environments.ts";
import { MANIFESTS_CHANGED } from "../releases/write.ts";
import { currentSettings } from "../settings/settings.ts";
import { buildManifest, type ManifestRequest, type ServedManifest } from "./served-manifest.ts";

const MOST_BYTES = 128 * 2 ** 20;

/** No name holds a NUL, so no two requests share a key. */
function keyOf({ name, environment, release, target, strict }: ManifestRequest): string {
  return `${name}\0${environment}\0${target}\0${strict}\0${release}`;
}

/** Manifests are served from memory: a read makes no query, and outlasts the database's absence. */
export class ManifestCache {
  readonly #ready = new LRUCache<string, ServedManifest>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ body }) => Math.min(body.length, MOST_BYTES),
  });
  readonly #building = new Map<
    string,
    { request: ManifestRequest; built: Promise<ServedManifest> }
  >();
  /** These may have missed a release. They are served only while the database cannot say. */
  readonly #doubted = new WeakSet<ServedManifest>();
  readonly #waiting = new Set<{ request: ManifestRequest; wake: () => void }>();

  constructor(
    events: EventBus,
    private readonly build: (request: ManifestRequest) => Promise<ServedManifest>,
  ) {
    events.on(MANIFESTS_CHANGED, ({ environment, manifests }) =>
      this.#forget(
        (request) =>
          request.release === undefined &&
          request.environment === environment &&
          (manifests?.includes(request.name) ?? true),
      ),
    );
    events.onResync(() => {
      for (const manifest of this.#ready.values()) this.#doubted.add(manifest);
      this.#building.clear();
      for (const { wake } of this.#waiting) wake();
    });
  }

  peek(request: ManifestRequest): ServedManifest | undefined {
    const manifest = this.#ready.get(keyOf(request));
    return manifest && !this.#doubted.has(manifest) ? manifest : undefined;
  }

  load(request: ManifestRequest): Promise<ServedManifest> {
    const key = keyOf(request);
    return (this.#building.get(key)?.built ?? this.#buildAndKeep(key, request)).catch((error) => {
      const doubted = databaseFailureOf(error) === "unavailable" && this.#ready.get(key);
      if (doubted) return doubted;
      throw error;
    });
  }

  /** Calls back, once, when this manifest may have changed. Returns a function that stops waiting. */
  onChange(request: ManifestRequest, wake: () => void): () => void {
    const waiter = { request, wake };
    this.#waiting.add(waiter);
    return () => this.#waiting.delete(waiter);
  }

  async #buildAndKeep(key: string, request: ManifestRequest): Promise<ServedManifest> {
    const job = { request, built: this.build(request) };
    this.#building.set(key, job);
    // A release during the build takes the job away, and what it built is then not kept.
    const isCurrent = (): boolean => this.#building.get(key) === job;
    try {
      const manifest = await job.built;
      if (isCurrent()) this.#ready.set(key, manifest);
      return manifest;
    } finally {
      if (isCurrent()) this.#building.delete(key);
    }
  }

  #forget(isAffected: (request: ManifestRequest) => boolean): void {
    for (const entries of [this.#ready, this.#building]) {
      for (const [key, { request }] of [...entries.entries()]) {
        if (isAffected(request)) entries.delete(key);
      }
    }
    for (const { request, wake } of this.#waiting) if (isAffected(request)) wake();
  }
}

const cacheOf = defineService(
  (registry) => new ManifestCache(registry.events, (request) => buildManifest(registry, request)),
);

/** Refuses what `findManifest` would, and gives the manifest only if it is in memory. */
export function peekManifest(
  registry: Registry,
  actor: Actor,
  request: ManifestRequest,
): ServedManifest | undefined {
  assertMayReadManifest(actor, request.name, request.environment);
  // A removed environment's past stays readable.
  if (request.release === undefined) {
    assertEnvironment(currentSettings(registry).environments, request.environment);
  }
  return cacheOf(registry).peek(request);
}

/** For the registry's own work, which no token limits. */
export async function loadManifest(
  registry: Registry,
  request: ManifestRequest,
): Promise<ServedManifest> {
  const cache = cacheOf(registry);
  return cache.peek(request) ?? cache.load(request);
}

export async function findManifest(
  registry: Registry,
  actor: Actor,
  request: ManifestRequest,
): Promise<ServedManifest> {
  return peekManifest(registry, actor, request) ?? cacheOf(registry).load(request);
}

/** The manifest once it is not one that the caller has; or as it is, once `stop` has fired. */
export async function awaitManifest(
  registry: Registry,
  actor: Actor,
  request: ManifestRequest,
  { isKnown, stop }: { isKnown: (manifest: ServedManifest) => boolean; stop: Promise<unknown> },
): Promise<ServedManifest> {
  for (;;) {
    let stopWaiting = (): void => {};
    // Listening starts before reading, so that no release falls between the two.
    const changed = new Promise<true>((resolve) => {
      stopWaiting = cacheOf(registry).onChange(request, () => resolve(true));
    });
    try {
      const manifest = await findManifest(registry, actor, request);
      if (!isKnown(manifest)) return manifest;
      if (!(await Promise.race([changed, stop.then(() => false)]))) return manifest;
    } finally {
      stopWaiting();
    }
  }
}
