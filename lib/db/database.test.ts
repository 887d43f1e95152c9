import { mkdirSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { runSql, TEST_DATABASE_URL } from "../api/testing/database.ts";
import { databaseForTest } from "../api/testing/process.ts";
import { startRelay } from "../api/testing/relay.ts";
import { createLog } from "../registry/log.ts";
import { temporaryFolder } from "../testing/cli.ts";
import { itAtLength } from "../testing/limits.ts";
import { openDatabase } from "./database.ts";
import { openEmbedded } from "./embedded.ts";
import { announce, defineEvent } from "./events.ts";
import { databaseFailureOf } from "./failures.ts";
import { FolderInUseError, lockFolder } from "./folder-lock.ts";
import { lock } from "./lock.ts";
import { openPostgres } from "./postgres.ts";

const log = createLog("error");

test("a database from a newer release is refused, untouched", async () => {
  const { TOOLCHARTER_DATA_DIR: dataDir, DATABASE_URL: databaseUrl } = await databaseForTest();
  const db = await openDatabase({ dataDir, databaseUrl }, log);
  // With its last migration renamed, the database both has an unknown one and lacks a known one.
  await db.client.$executeRaw`UPDATE _prisma_migrations SET migration_name = '9999_later'
    WHERE migration_name = (SELECT max(migration_name) FROM _prisma_migrations)`;
  const history = "SELECT id, migration_name::text FROM _prisma_migrations ORDER BY id";
  const before = await db.client.$queryRawUnsafe(history);
  await db.close();

  await expect(openDatabase({ dataDir, databaseUrl }, log)).rejects.toThrow(
    "a newer release of Toolcharter (migration 9999_later)",
  );

  const driver = await (databaseUrl ? openPostgres(databaseUrl, log) : openEmbedded(dataDir, log));
  await driver.withSession(async (session) => expect(await session.rows(history)).toEqual(before));
  await driver.close();
});

test("of several that want a folder at once, at most one gets it, however long its path", async () => {
  const folder = path.join(temporaryFolder(), "long".repeat(40));
  mkdirSync(folder);
  const attempts = await Promise.allSettled([folder, folder, folder].map(lockFolder));
  const releases = attempts.flatMap(({ value }) => value ?? []);
  expect(releases.length).toBeLessThanOrEqual(1);
  await releases[0]?.();

  const release = await lockFolder(folder);
  await expect(lockFolder(folder)).rejects.toThrow(FolderInUseError);
  await release();
});

test.runIf(TEST_DATABASE_URL)(
  "a notification that no replica wrote only makes one doubt what it holds",
  async () => {
    const { TOOLCHARTER_DATA_DIR: dataDir, DATABASE_URL: databaseUrl } = await databaseForTest();
    const db = await openDatabase({ dataDir, databaseUrl }, log);
    onTestFinished(db.close);
    const doubted = new Promise((resolve) => db.events.onResync(resolve));
    await runSql(databaseUrl, "NOTIFY toolcharter, 'ping'");
    await doubted;
    expect(db.hearsReplicas()).toBe(true);
  },
);

describe.runIf(TEST_DATABASE_URL)("when a connection to PostgreSQL dies silently", () => {
  async function openTwoReplicas() {
    const { TOOLCHARTER_DATA_DIR: dataDir, DATABASE_URL } = await databaseForTest();
    const relay = await startRelay(DATABASE_URL);
    const open = async (databaseUrl) => {
      const db = await openDatabase({ dataDir, databaseUrl }, log);
      onTestFinished(db.close);
      return db;
    };
    return { relay, direct: await open(DATABASE_URL), relayed: await open(relay.url) };
  }

  test("the replica notices, doubts what it holds, and hears the others again", async () => {
    const { relay, direct, relayed } = await openTwoReplicas();
    relay.goSilent();
    await new Promise((resolve) => relayed.events.onResync(resolve));

    const greeting = defineEvent("greeting");
    const heard = new Promise((resolve) => relayed.events.on(greeting, resolve));
    await direct.transaction(async (tx) => announce(tx, greeting, "hello"));
    expect(await heard).toBe("hello");
  });

  itAtLength(
    "its queries fail as unavailable and its lock is freed, while a slow statement is left to finish",
    { timeout: 120_000 },
    async () => {
      const { relay, direct, relayed } = await openTwoReplicas();
      const slow = direct.client.$executeRaw`SELECT pg_sleep(80)`.then(() => "finished");
      const holdLockThenVanish = async (tx) => {
        await lock(tx, "held");
        relay.goSilent();
        await tx.$executeRaw`SELECT 1`;
      };
      // PostgreSQL counts this one as active for as long as it tries to send the answer.
      const large = relayed.client.$queryRaw`SELECT pg_sleep(2)::text, repeat('x', 50000000)`;
      const undelivered = large.catch(databaseFailureOf);
      await sleep(1000);
      expect(await relayed.transaction(holdLockThenVanish).catch(databaseFailureOf)).toBe(
        "unavailable",
      );
      expect(await undelivered).toBe("unavailable");
      await direct.transaction((tx) => lock(tx, "held"));
      expect(await relayed.client.member.count()).toBe(0);
      expect(await slow).toBe("finished");
    },
  );
});
