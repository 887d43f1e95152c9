// Installs Toolcharter in an empty folder, as its users would, and walks from setup to a manifest.
// Usage: npm run check:package [archive] [git]. The git install builds what is committed.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { createClient } from "../lib/api/client/client.ts";
import { acceptInvitation, setup } from "../lib/api/operations/access.ts";
import { getManifest } from "../lib/api/operations/manifests.ts";
import { createInvitation } from "../lib/api/operations/members.ts";
import { PACKAGE_ROOT } from "../lib/db/package-root.ts";

const COMMAND = "node_modules/.bin/toolcharter";
const PASSWORD = "a long password";

const LIBRARY_USE = `import { compileSchema } from "toolcharter";
const valid: boolean = compileSchema({ type: "string" })(1).valid;
// @ts-expect-error This is an error only if the package's types were found.
compileSchema.missing;
console.log(valid);`;

function run(cwd: string, [program, ...words]: [string, ...string[]], env = {}): string {
  return execFileSync(program, words, {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).trim();
}

const SOURCES: Record<string, (folder: string) => string> = {
  archive: (folder) =>
    `./${run(PACKAGE_ROOT, ["npm", "pack", "--silent", "--pack-destination", folder])}`,
  git: () => `git+${pathToFileURL(PACKAGE_ROOT)}`,
};

function checkLibrary(folder: string): void {
  writeFileSync(path.join(folder, "use.mts"), LIBRARY_USE);
  run(folder, [
    path.join(PACKAGE_ROOT, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "use.mts",
  ]);
  assert.equal(run(folder, ["node", "use.mjs"]), "false");
}

async function checkPages(baseUrl: string): Promise<void> {
  const page = await (await fetch(`${baseUrl}/sign-in`)).text();
  const files = Array.from(
    page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g),
    ([, file]) => file,
  );
  assert.ok(files.length > 0, "The sign-in page loads no script.");
  for (const file of [...files, "/workers/engine.js", "/servers/shop/tools/get_order/edit"]) {
    assert.equal((await fetch(baseUrl + file)).status, 200, file);
  }
}

async function checkStory(folder: string, setupLink: URL): Promise<void> {
  const baseUrl = setupLink.origin;
  const stranger = createClient({ baseUrl });
  const code = setupLink.searchParams.get("code") ?? "";
  const admin = await stranger.call(setup, {
    code,
    name: "First Admin",
    email: "admin@example.com",
    password: PASSWORD,
  });
  const asAdmin = createClient({ baseUrl, token: admin.token ?? "" });
  const invitation = await asAdmin.call(createInvitation, {
    email: "reviewer@example.com",
    role: "reviewer",
  });
  const reviewer = await stranger.call(acceptInvitation, {
    code: invitation.code,
    name: "Reviewer",
    password: PASSWORD,
  });

  const command = ({ token }: typeof admin, ...words: string[]): string =>
    run(folder, [COMMAND, ...words, "--json"], {
      TOOLCHARTER_URL: baseUrl,
      TOOLCHARTER_TOKEN: token,
    });
  const { changeRequest } = JSON.parse(
    command(admin, "push", "node_modules/toolcharter/examples/workspace"),
  );
  command(reviewer, "approve", `${changeRequest}`);
  command(admin, "publish", `${changeRequest}`);

  const manifest = await asAdmin.send(getManifest, { name: "shop" });
  assert.match(await manifest.text(), /"get_order"/);
  const headers = { "if-none-match": manifest.headers.get("etag") ?? "" };
  assert.equal((await asAdmin.send(getManifest, { name: "shop" }, { headers })).status, 304);
}

async function checkServer(folder: string): Promise<void> {
  const env = {
    ...process.env,
    DATABASE_URL: "",
    PORT: "0",
    TOOLCHARTER_DATA_DIR: "data",
    TOOLCHARTER_LOG_LEVEL: "warn",
  };
  const server = spawn(COMMAND, ["serve"], {
    cwd: folder,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "close");
  try {
    for await (const line of createInterface(server.stdout)) {
      const link = /http\S+\/setup\S+/.exec(line)?.[0];
      if (!link) continue;
      await checkPages(new URL(link).origin);
      return await checkStory(folder, new URL(link));
    }
    assert.fail("The registry ended without printing its setup link.");
  } finally {
    server.kill();
    server.stdout.resume();
    await ended;
  }
}

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(SOURCES)) {
  const source = SOURCES[name];
  assert.ok(source, `Name "archive" or "git", not "${name}".`);
  const folder = mkdtempSync(path.join(tmpdir(), "toolcharter-package-"));
  try {
    writeFileSync(path.join(folder, "package.json"), "{}");
    run(folder, ["npm", "install", "--no-audit", "--no-fund", source(folder)]);
    checkLibrary(folder);
    await checkServer(folder);
    console.log(`Installed from ${name}: the library, the pages and the command all work.`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
