import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { Redis } from "ioredis";
import type { Logger } from "pino";
import { RateLimiterRedis } from "rate-limiter-flexible";
import { limitsUnavailable, type Store } from "./store.ts";

const SIGNING_KEY = "toolcharter:signing-key";
const CHANNEL = "toolcharter:client-messages";
const TIMEOUT_MS = 2000;

export async function connectRedisStore(url: string, log: Logger): Promise<Store> {
  const commands = new Redis(url, {
    // A call is refused at once while Redis is away, and a count is never sent twice.
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    commandTimeout: TIMEOUT_MS,
    connectTimeout: TIMEOUT_MS,
    retryStrategy: () => 250,
  });
  const subscriber = commands.duplicate({ autoResubscribe: false });
  const subscribe = (): Promise<unknown> => subscriber.subscribe(CHANNEL).catch(reportOutage);

  let isDown = false;
  function reportOutage(error: Error): void {
    if (!isDown) log.error({ reason: error.message }, "Redis is away; counted calls are refused");
    isDown = true;
  }
  commands.on("error", reportOutage).on("ready", () => {
    if (isDown) log.info("Redis is back");
    isDown = false;
  });
  subscriber.on("error", reportOutage).on("ready", subscribe);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  await Promise.allSettled([
    once(commands, "ready", { signal }),
    once(subscriber, "ready", { signal }),
  ]);

  // Every contract has its own limits, so the limiter only counts and its callers compare.
  const limiter = new RateLimiterRedis({
    storeClient: commands,
    keyPrefix: "toolcharter",
    points: Number.MAX_SAFE_INTEGER,
    duration: 60,
  });
  const signingKey = async (): Promise<Uint8Array> => {
    await commands.set(SIGNING_KEY, randomBytes(32), "NX");
    return (await commands.getBuffer(SIGNING_KEY)) ?? signingKey();
  };
  const unavailable = (cause: Error): never => {
    throw limitsUnavailable(cause.message);
  };

  return {
    increment: async (caller, name, customDuration) => {
      const record = await limiter
        .consume(caller.key + name, 1, { customDuration })
        .catch(unavailable);
      return { total: record.consumedPoints, resetsInMs: record.msBeforeNext };
    },
    take: (caller, name) => limiter.delete(caller.key + name).catch(unavailable),
    signingKey: () => signingKey().catch(unavailable),
    broadcast: (letter) =>
      commands.publish(CHANNEL, JSON.stringify(letter)).then(() => {}, reportOutage),
    onBroadcast: (listener) =>
      subscriber.on("message", (_channel, text) => {
        try {
          listener(JSON.parse(text));
        } catch {
          log.warn({ channel: CHANNEL }, "Ignored a message that no gateway wrote");
        }
      }),
    close: () => {
      commands.disconnect();
      subscriber.disconnect();
    },
  };
}
