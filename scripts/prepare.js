// Installs and builds whatever is missing or out of date. It runs on a fresh clone, before any
// dependency exists, so it is plain JavaScript. With --force it builds even when nothing changed.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "..");
const STAMP = path.join(root, "dist", ".sources");
const SOURCE_FOLDERS = ["app", "components", "examples", "lib", "prisma", "scripts"];
const SETTINGS_FILE =
  /^(package.*\.json|tsconfig.*\.json|.*\.config\.js|instrumentation-client\.ts)$/;
const NOT_BUILT = /\.test\.tsx?$|[\\/](testing|generated)[\\/]/;

function digestOfSources() {
  const files = [
    ...readdirSync(root).filter((name) => SETTINGS_FILE.test(name)),
    ...SOURCE_FOLDERS.flatMap((folder) =>
      readdirSync(path.join(root, folder), { recursive: true }).map((name) =>
        path.join(folder, name),
      ),
    ),
  ];
  const hash = createHash("sha256");
  for (const name of files.sort()) {
    const file = path.join(root, name);
    if (!NOT_BUILT.test(name) && statSync(file).isFile())
      hash.update(`${name}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function packagesIn(lockFile) {
  const file = path.join(root, lockFile);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([name, { version, optional }]) =>
      name === "" || optional || installed[name]?.version === version,
  );
}

function isBuilt(digest) {
  const hasPages = existsSync(path.join(root, ".next", "BUILD_ID"));
  return hasPages && existsSync(STAMP) && readFileSync(STAMP, "utf8") === digest;
}

// Progress goes to standard error, since `npm pack` prints the archive's name on standard output.
function run(announcement, command) {
  console.error(announcement);
  try {
    execSync(command, { cwd: root, stdio: ["ignore", process.stderr, process.stderr] });
  } catch {
    console.error(`"${command}" failed. The reason is above.`);
    process.exit(2);
  }
}

const digest = digestOfSources();
const needsBuild = process.argv.includes("--force") || !isBuilt(digest);
// Someone who has built, and then removed the development packages, does not get them back.
if ((needsBuild || !existsSync(path.join(root, "node_modules"))) && !isInstalled()) {
  run(
    "Installing dependencies…",
    "npm ci --include=dev --ignore-scripts --global=false --no-audit --no-fund --loglevel=error",
  );
}
if (needsBuild) {
  run("Building Toolcharter…", "node --import tsx scripts/build.ts");
  writeFileSync(STAMP, digest);
}
