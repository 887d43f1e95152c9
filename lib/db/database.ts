import { randomUUID } from "node:crypto";
import type { DatabaseLog, Driver } from "./driver.ts";
import { type Announcement, collectAnnouncements, EventBus, RESYNC } from "./events.ts";
import { databaseFailureOf } from "./failures.ts";
import { type Prisma, PrismaClient } from "./generated/client.ts";
import { CHANNEL, listenToReplicas, type ReplicaListener } from "./listener.ts";
import { migrate } from "./migrate.ts";
import { openPostgres } from "./postgres.ts";

export type Transaction = Prisma.TransactionClient;

/** The client, or a transaction. */
export type Queryable = Prisma.TransactionClient;

export interface Database {
  kind: "embedded" | "postgres";
  /** Never use it inside `transaction`: the embedded database has one connection, and would stall. */
  client: PrismaClient;
  events: EventBus;
  /** By the time that it returns, this replica's listeners have heard what it announced. */
  transaction<Result>(
    work: (tx: Transaction) => Promise<Result>,
    options?: { timeoutMs?: number },
  ): Promise<Result>;
  /** True once only a restart can help. */
  hasFailed(): boolean;
  /** False while other replicas' releases and revocations cannot reach this one. */
  hearsReplicas(): boolean;
  close(): Promise<void>;
}

export interface DatabaseLocation {
  dataDir: string;
  databaseUrl?: string;
}

const DEFAULT_TIMEOUT_MS = 60_000;
const RESYNC_NOW: Announcement = { name: RESYNC.name, payload: null };

/** Anyone who can connect to PostgreSQL can notify. What cannot be read may have meant anything. */
function readNotification(text: string): Announcement & { from?: string } {
  try {
    const { name, payload, from } = JSON.parse(text);
    return { name, payload, from };
  } catch {
    return RESYNC_NOW;
  }
}

async function openDriver(
  { dataDir, databaseUrl }: DatabaseLocation,
  log: DatabaseLog,
): Promise<Driver> {
  if (databaseUrl) return openPostgres(databaseUrl, log);
  const { openEmbedded } = await import("./embedded.ts");
  return openEmbedded(dataDir, log);
}

/** Opens the database and brings its tables up to date. */
export async function openDatabase(
  location: DatabaseLocation,
  log: DatabaseLog,
): Promise<Database> {
  const { databaseUrl } = location;
  const replica = randomUUID();
  const events = new EventBus(log);
  const driver = await openDriver(location, log);

  let listener: ReplicaListener | undefined;
  try {
    await driver.withSession(migrate);
    if (databaseUrl) {
      const onMessage = (text: string): void => {
        const message = readNotification(text);
        if (message.from !== replica) void events.deliver(message);
      };
      const onReconnected = (): void => void events.deliver(RESYNC_NOW);
      listener = await listenToReplicas(databaseUrl, { onMessage, onReconnected }, log);
    }
  } catch (error) {
    await driver.close();
    throw error;
  }

  // The minimal format keeps source code and query arguments out of messages, and so out of logs.
  const client = new PrismaClient({ adapter: driver.adapter, errorFormat: "minimal" });

  const transaction: Database["transaction"] = async (
    work,
    { timeoutMs = DEFAULT_TIMEOUT_MS } = {},
  ) => {
    const announced: Announcement[] = [];
    const workAndNotify = async (tx: Transaction): ReturnType<typeof work> => {
      collectAnnouncements(tx, announced);
      const result = await work(tx);
      if (databaseUrl && announced.length > 0) {
        const messages = announced.map((each) => JSON.stringify({ ...each, from: replica }));
        await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, message) FROM unnest(${messages}::text[]) AS message`;
      }
      return result;
    };

    try {
      const result = await client.$transaction(workAndNotify, {
        timeout: timeoutMs,
        maxWait: DEFAULT_TIMEOUT_MS,
      });
      await Promise.all(announced.map((announcement) => events.deliver(announcement)));
      return result;
    } catch (error) {
      // A connection lost during COMMIT leaves it open whether the commit happened.
      const mayHaveCommitted = announced.length > 0 && databaseFailureOf(error) === "unavailable";
      if (mayHaveCommitted) void events.deliver(RESYNC_NOW);
      throw error;
    }
  };

  return {
    kind: databaseUrl ? "postgres" : "embedded",
    client,
    events,
    transaction,
    hasFailed: driver.hasFailed,
    hearsReplicas: () => listener?.isConnected() ?? true,
    async close() {
      await listener?.stop();
      await client.$disconnect();
      await driver.close();
    },
  };
}
