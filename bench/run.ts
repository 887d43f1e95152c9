// Runs each benchmark in a process of its own. Words after `npm run bench --` pick some by name.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import path from "node:path";

const wanted = process.argv.slice(2);
const files = readdirSync(import.meta.dirname).filter(
  (file) =>
    file.endsWith(".bench.ts") &&
    (wanted.length === 0 || wanted.some((name) => file.startsWith(name))),
);
if (files.length === 0) throw new Error(`No benchmark is named ${wanted.join(" or ")}.`);

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const file of files) {
  const words = ["--import", "tsx", path.join(import.meta.dirname, file)];
  if (spawnSync(process.execPath, words, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
