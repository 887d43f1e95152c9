import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { PACKAGE_ROOT } from "../../lib/db/package-root.ts";

/** Writes the Prisma client to lib/db/generated. */
export function generateClient(): void {
  const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
  execFileSync(process.execPath, [prisma, "generate", "--schema=prisma/schema", "--no-hints"], {
    cwd: PACKAGE_ROOT,
    stdio: ["ignore", "ignore", "inherit"],
    env: {
      ...process.env,
      // Generating never runs the schema engine, but downloads one unless some executable is named.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
    },
  });
}
