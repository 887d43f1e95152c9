// Builds everything that the package ships. scripts/prepare.js decides when.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";
import { PACKAGE_ROOT } from "../lib/db/package-root.ts";
import { bundleLibrary, bundlePrograms } from "./bundle.ts";
import { generateClient } from "./database/generate.ts";
import { buildWorkers } from "./workers.ts";

function runTool(packageName: string, program: string, ...words: string[]): void {
  const folder = path.dirname(
    createRequire(import.meta.url).resolve(`${packageName}/package.json`),
  );
  execFileSync(process.execPath, [path.join(folder, program), ...words], {
    cwd: PACKAGE_ROOT,
    stdio: "inherit",
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
  });
}

generateClient();
await bundlePrograms();
await Promise.all([bundleLibrary(), buildWorkers()]);
runTool("typescript", "bin/tsc", "--project", "tsconfig.library.json");
runTool("next", "dist/bin/next", "build");
