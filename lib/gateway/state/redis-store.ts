import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { Redis } from "ioredis";
import type { Logger } from "pino";
import { RateLimiterRedis } from "rate-limiter-flexible";
import { Refusal } from "../refusal.ts";
import { COUNTER_OPTIONS, countersOn, type Store } from "./store.ts";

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

  const counters = countersOn(new RateLimiterRedis({ ...COUNTER_OPTIONS, storeClient: commands }));
  const signingKey = async (): Promise<Uint8Array> => {
    await commands.set(SIGNING_KEY, randomBytes(32), "NX");
    return (await commands.getBuffer(SIGNING_KEY)) ?? signingKey();
  };
  const unavailable = (cause: Error): never => {
    const message = "The call was not made, because its limits cannot be checked just now.";
    const next = "Try again later.";
    throw new Refusal(
      { code: "limits_unavailable", class: "transient", message, next },
      cause.message,
    );
  };

  return {
    increment: (key, windowSeconds) => counters.increment(key, windowSeconds).catch(unavailable),
    take: (key) => counters.take(key).catch(unavailable),
    signingKey: () => signingKey().catch(unavailable),
    broadcast: (message) => commands.publish(CHANNEL, message).then(() => {}, reportOutage),
    onBroadcast: (listener) => subscriber.on("message", (_channel, message) => listener(message)),
    close: () => {
      commands.disconnect();
      subscriber.disconnect();
    },
  };
}
