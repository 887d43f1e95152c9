import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import type { Edit } from "../../lib/api/operations/change-shapes.ts";
import { createChange, publishChange } from "../../lib/api/operations/changes.ts";
import { importTools } from "../../lib/api/operations/imports.ts";
import { type Caller, setUpAdmin } from "../../lib/api/testing/caller.ts";
import { createTestDatabase, TEST_DATABASE_URL } from "../../lib/api/testing/database.ts";
import { TEST_ENV } from "../../lib/api/testing/start.ts";
import { PACKAGE_ROOT } from "../../lib/db/package-root.ts";
import { dataPath } from "../harness.ts";

const CLI = path.join(PACKAGE_ROOT, "dist/cli.js");
export const execute = promisify(execFile);

export const DATABASE = TEST_DATABASE_URL ? "PostgreSQL" : "the embedded database";

export function realServerFile(name: string): string {
  return dataPath("real-tools/servers", `${name}.json`);
}

/** The server with 1,006 tools. */
export const LARGE_SERVER = "gitlab-individual";

export interface Program {
  url: string;
  residentMegabytes(): number;
  stop(): Promise<void>;
}

/** Starts a Node program, and waits for it to print its address. */
export async function startProgram(words: string[], env: object = {}): Promise<Program> {
  const child = spawn(process.execPath, words, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.once("exit", () => child.kill());
  const ended = once(child, "close");
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      const address = /running at (\S+)/.exec(String(chunk))?.[1];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`${words[0]} did not start.`)));
  });
  return {
    url,
    residentMegabytes: () =>
      Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
    async stop() {
      child.kill();
      await ended;
    },
  };
}

export interface BuiltRegistry extends Program {
  admin: Caller;
  /** Runs the built command line as the admin, and returns its JSON. */
  run(...words: string[]): Promise<{ changeRequest: number }>;
  publish(edits: Edit[]): Promise<void>;
  importAndPublish(server: string, file: string): Promise<void>;
}

/** The built server, in a process of its own, on an empty database. Its admin publishes alone. */
export async function startBuiltRegistry(): Promise<BuiltRegistry> {
  if (!existsSync(CLI))
    throw new Error("This measures the built server. Run `npm run build` first.");
  const database = await createTestDatabase();
  const server = await startProgram([CLI, "serve"], {
    ...TEST_ENV,
    ...database.env,
    TOOLCHARTER_PAGES: "true",
  });
  const admin = await setUpAdmin(server.url);
  const publishOpened = async ({
    changeRequest,
  }: {
    changeRequest: number | null;
  }): Promise<void> => {
    if (changeRequest === null) throw new Error("The benchmark's change changed nothing.");
    await admin.call(publishChange, { number: changeRequest, acceptBreaking: "A benchmark." });
  };
  return {
    ...server,
    admin,
    async run(...words) {
      const env = { ...process.env, ...admin.env };
      return JSON.parse(
        (await execute(process.execPath, [CLI, ...words, "--json"], { env })).stdout,
      );
    },
    publish: (edits) => admin.call(createChange, { edits }).then(publishOpened),
    importAndPublish: (name, file) =>
      admin
        .call(importTools, { server: name, text: readFileSync(file, "utf8") })
        .then(publishOpened),
    async stop() {
      await server.stop();
      await database.remove();
    },
  };
}
