import type { Transaction } from "../../db/database.ts";
import { announce, defineEvent } from "../../db/events.ts";
import { databaseFailureOf } from "../../db/failures.ts";
import { type Actor, defineService, type Registry } from "../context.ts";
import { actorOf } from "./roles.ts";
import { hashSecret } from "./secrets.ts";

/** The member's tokens may mean less than they did, or nothing. */
export const CREDENTIALS_CHANGED = defineEvent<{ memberId: string }>("credentials-changed");

/** How stale `lastUsedAt` may be, and the bound on a revocation whose announcement was missed. */
const RECHECK_MS = 60_000;
const MOST_CACHED = 10_000;

interface CachedToken {
  actor: Actor;
  expiresAt: number;
  recheckAt: number;
  /** Its revocation may have gone unheard. It then counts only while the database cannot say. */
  isDoubted?: true;
}

/** Lets gateways' requests be authenticated with no query, and while the database is away. */
class TokenCache {
  /** By the token itself: hashing it would cost as much as the rest of a 304. */
  readonly #entries = new Map<string, CachedToken>();
  /** Rises at each change, so that a lookup which raced with one is not kept. */
  #generation = 0;

  constructor(private readonly registry: Registry) {
    registry.events.on(CREDENTIALS_CHANGED, ({ memberId }) => {
      this.#generation++;
      for (const [secret, { actor }] of this.#entries) {
        if (actor.id === memberId) this.#entries.delete(secret);
      }
    });
    registry.events.onResync(() => {
      this.#generation++;
      for (const entry of this.#entries.values()) entry.isDoubted = true;
    });
  }

  cached(secret: string): Actor | undefined {
    const entry = this.#entries.get(secret);
    const now = Date.now();
    if (!entry || entry.isDoubted || now >= entry.expiresAt) return undefined;
    if (now >= entry.recheckAt) {
      entry.recheckAt = now + RECHECK_MS;
      this.registry.jobs.run("token recheck", () => this.lookUp(secret));
    }
    return entry.actor;
  }

  lookUp(secret: string): Promise<Actor | undefined> {
    return this.#read(secret).catch((error) => {
      const known = databaseFailureOf(error) === "unavailable" && this.#entries.get(secret);
      if (known && Date.now() < known.expiresAt) return known.actor;
      throw error;
    });
  }

  async #read(secret: string): Promise<Actor | undefined> {
    const { db, jobs } = this.registry;
    const generation = this.#generation;
    const token = await db.client.token.findUnique({
      where: { hash: hashSecret(secret) },
      include: { creator: true },
    });
    const now = Date.now();
    const expiresAt = token?.expiresAt?.getTime() ?? Number.POSITIVE_INFINITY;
    if (!token || token.creator.removedAt || now >= expiresAt) {
      this.#entries.delete(secret);
      return undefined;
    }

    const { id, name, manifests, environments } = token;
    const actor: Actor = {
      ...actorOf(token.creator, token.scopes),
      token: {
        id,
        name,
        manifests: manifests.length > 0 ? manifests : undefined,
        environments: environments.length > 0 ? environments : undefined,
      },
    };
    if (generation === this.#generation) {
      if (this.#entries.size >= MOST_CACHED) this.#entries.clear();
      this.#entries.set(secret, { actor, expiresAt, recheckAt: now + RECHECK_MS });
    }
    jobs.run("token use", () =>
      db.client.token.updateMany({ where: { id }, data: { lastUsedAt: new Date(now) } }),
    );
    return actor;
  }
}

export const tokenCacheOf = defineService((registry) => new TokenCache(registry));

/** Ends every way that a member has of getting in. */
export async function endCredentials(tx: Transaction, memberId: string): Promise<void> {
  await tx.token.deleteMany({ where: { creatorId: memberId } });
  await tx.session.deleteMany({ where: { userId: memberId } });
  await tx.account.deleteMany({ where: { userId: memberId } });
  announce(tx, CREDENTIALS_CHANGED, { memberId });
}
