import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { DatabaseLog } from "./driver.ts";
import { connectionOptions } from "./postgres.ts";

export const CHANNEL = "toolcharter";

const RETRY_MS = 250;
const HEARTBEAT_MS = 3000;

interface Receiver {
  onMessage(text: string): void;
  /** Messages sent while the connection was down are gone for good. */
  onReconnected(): void;
}

export interface ReplicaListener {
  isConnected(): boolean;
  stop(): Promise<void>;
}

/** Hears other replicas until it is stopped, reconnecting as often as needed. */
export async function listenToReplicas(
  url: string,
  receiver: Receiver,
  log: DatabaseLog,
): Promise<ReplicaListener> {
  const stopped = new AbortController();

  const connect = async (): Promise<pg.Client> => {
    const client = new pg.Client({
      ...connectionOptions(url),
      application_name: "toolcharter-listener",
      query_timeout: HEARTBEAT_MS,
    });
    // A failure shows as the end of the connection, or in the next heartbeat.
    client.on("error", () => {});
    client.on("notification", ({ payload }) => payload && receiver.onMessage(payload));
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      return client;
    } catch (error) {
      await client.end();
      throw error;
    }
  };

  // The heartbeat finds a connection that a firewall dropped without a word.
  const holdUntilLost = (client: pg.Client): Promise<void> =>
    new Promise((resolve) => {
      const finish = (): void => {
        clearInterval(heartbeat);
        stopped.signal.removeEventListener("abort", finish);
        client.end().then(resolve, resolve);
      };
      const heartbeat = setInterval(() => client.query("SELECT 1").catch(finish), HEARTBEAT_MS);
      client.once("error", finish).once("end", finish);
      stopped.signal.addEventListener("abort", finish);
      if (stopped.signal.aborted) finish();
    });

  let client: pg.Client | undefined = await connect();
  const keepListening = async (): Promise<void> => {
    while (client) {
      await holdUntilLost(client);
      client = undefined;
      if (!stopped.signal.aborted) log.warn({}, "Lost the database's notifications");
      while (!client && !stopped.signal.aborted) {
        client = await connect().catch(() => sleep(RETRY_MS, undefined));
      }
      if (stopped.signal.aborted) continue;
      log.info("Hearing the database's notifications again");
      receiver.onReconnected();
    }
  };

  const listening = keepListening();
  return {
    isConnected: () => client !== undefined,
    stop() {
      stopped.abort();
      return listening;
    },
  };
}
