import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const FROM_SOURCE = [
  "--import",
  createRequire(import.meta.url).resolve("tsx"),
  path.resolve(import.meta.dirname, "../cli/main.ts"),
];

const HEAP_CAP = process.execArgv.find((word) => word.startsWith("--max-old-space-size"));

interface CliOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

/** What Node is given to start the real command. `npm test` names the built one. */
export const CLI_WORDS = process.env.TOOLCHARTER_TEST_CLI
  ? [process.env.TOOLCHARTER_TEST_CLI]
  : FROM_SOURCE;

export function spawnCli(words: string[], { cwd, env }: CliOptions = {}) {
  return spawn(process.execPath, [...CLI_WORDS, ...words], {
    cwd,
    // The command gets the same cap on memory as the test that starts it.
    env: { ...process.env, NODE_OPTIONS: HEAP_CAP, ...env },
  });
}

export async function runCli(words: string[], options: CliOptions = {}) {
  const child = spawnCli(words, options);
  child.stdin.end(options.input);
  const [stdout, stderr, status] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    new Promise((resolve) => child.on("close", resolve)),
  ]);
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** A folder that lasts for one test. Files are given as text, or as values to write as JSON. */
export function temporaryFolder(files: Record<string, unknown> = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "toolcharter-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}
