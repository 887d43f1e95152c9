import { rm } from "node:fs/promises";
import path from "node:path";
import { type BuildOptions, build } from "esbuild";
import { PACKAGE_ROOT } from "../lib/db/package-root.ts";
import manifest from "../package.json" with { type: "json" };

/** Commands on files load these. Finding their many small files would take longer than the work. */
const BUNDLED_PACKAGES = [
  "@eslint-community/regexpp",
  "@noble/hashes",
  "ajv",
  "ajv-formats",
  "commander",
  "diff",
  "fastest-levenshtein",
  "jsonc-parser",
  "picocolors",
  "refa",
];

const COMMON: BuildOptions = {
  absWorkingDir: PACKAGE_ROOT,
  bundle: true,
  splitting: true,
  format: "esm",
  target: "node20",
  logLevel: "warning",
};

/** Empties dist/, then writes the command line, the server and its worker directly in it. */
export async function bundlePrograms(): Promise<void> {
  await rm(path.join(PACKAGE_ROOT, "dist"), { recursive: true, force: true });
  await build({
    ...COMMON,
    entryPoints: {
      cli: "lib/cli/main.ts",
      "registry.worker": "lib/registry/worker/registry.worker.ts",
    },
    outdir: "dist",
    platform: "node",
    mainFields: ["module", "main"],
    external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED_PACKAGES.includes(name)),
    // Bundled CommonJS still asks for Node's own modules with `require`.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    plugins: [
      {
        // The command line imports `./commands/${name}.ts`, which also matches the tests there.
        name: "leave-out-tests",
        setup: (bundler) => bundler.onLoad({ filter: /\.test\.ts$/ }, () => ({ contents: "" })),
      },
    ],
  });
}

/** What `import … from "toolcharter"` loads, in Node or through a browser's bundler. */
export async function bundleLibrary(): Promise<void> {
  await build({
    ...COMMON,
    entryPoints: ["lib/index.ts"],
    outdir: "dist/library",
    platform: "neutral",
    packages: "external",
  });
}
