import { spawnSync } from "node:child_process";
import { rm } from "node:fs/promises";
import path from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { QUICK_COMMANDS, QUICK_SCRIPT } from "../lib/cli/quick-commands.ts";
import { PACKAGE_ROOT } from "../lib/db/package-root.ts";
import manifest from "../package.json" with { type: "json" };

/** Commands load these. Finding their many small files would take longer than the work. */
const BUNDLED_PACKAGES = [
  "@eslint-community/regexpp",
  "@noble/hashes",
  "ajv",
  "ajv-formats",
  "commander",
  "diff",
  "fastest-levenshtein",
  "jsonc-parser",
  "minisearch",
  "picocolors",
  "yaml",
  "zod",
];

const BANK = "examples/workspace/bank";
const WARM_UP_RUNS = [
  ["lint", BANK],
  ["diff", `${BANK}/transfer_funds_loose.json`, `${BANK}/transfer_funds.json`],
  ["test", BANK],
];

const COMMON: BuildOptions = {
  absWorkingDir: PACKAGE_ROOT,
  bundle: true,
  splitting: true,
  format: "esm",
  target: "node20.19",
  logLevel: "warning",
};

const PROGRAM: BuildOptions = {
  ...COMMON,
  platform: "node",
  mainFields: ["module", "main"],
  // Its build for Node is CommonJS, of which nothing unused can be left out.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED_PACKAGES.includes(name)),
  // Names stay, for the stack traces in logs.
  minifyWhitespace: true,
  lineLimit: 200,
};

/** The command line imports `./commands/${name}.ts`, which matches every file there, tests too. */
function keepCommands(isKept: (name: string) => boolean): Plugin {
  return {
    name: "keep-commands",
    setup: (bundler) =>
      bundler.onLoad({ filter: /lib[\\/]cli[\\/]commands[\\/]/ }, (file) =>
        isKept(path.basename(file.path, ".ts")) ? undefined : { contents: "" },
      ),
  };
}

/** See lib/cli/launch.ts. */
async function bundleQuickCommands(): Promise<void> {
  await build({
    ...PROGRAM,
    entryPoints: ["lib/cli/main.ts"],
    outfile: path.join("dist", QUICK_SCRIPT),
    format: "cjs",
    splitting: false,
    supported: { "dynamic-import": false },
    banner: { js: '(function (require) { "use strict";' },
    footer: { js: "})" },
    plugins: [keepCommands((name) => QUICK_COMMANDS.includes(name))],
  });
  for (const words of WARM_UP_RUNS) {
    const { status, stderr } = spawnSync(process.execPath, ["dist/cli.js", ...words], {
      cwd: PACKAGE_ROOT,
      env: { ...process.env, TOOLCHARTER_WRITE_CODE_CACHE: "1" },
    });
    // Exit 1 is findings.
    if (status !== 0 && status !== 1) throw new Error(`The built "${words[0]}" failed.\n${stderr}`);
  }
}

/** Empties dist/, then writes the command line, the server and its worker directly in it. */
export async function bundlePrograms(): Promise<void> {
  await rm(path.join(PACKAGE_ROOT, "dist"), { recursive: true, force: true });
  await build({
    ...PROGRAM,
    entryPoints: {
      cli: "lib/cli/launch.ts",
      "registry.worker": "lib/registry/worker/registry.worker.ts",
    },
    outdir: "dist",
    // Bundled CommonJS still asks for Node's own modules with `require`.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    plugins: [keepCommands((name) => !name.endsWith(".test"))],
  });
  await bundleQuickCommands();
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
