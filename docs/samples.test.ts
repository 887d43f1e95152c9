import { exec, execFile } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
} from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { testRegistry } from "../lib/api/testing/registry.ts";
import { createProgram } from "../lib/cli/program.ts";
import { CLI_WORDS, temporaryFolder } from "../lib/testing/cli.ts";
import manifest from "../package.json" with { type: "json" };

const root = path.resolve(import.meta.dirname, "..");
const pages = [
  "README.md",
  ...readdirSync(import.meta.dirname, { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];
const textOf = (page) => readFileSync(path.join(root, page), "utf8");
const proseOf = (page) => textOf(page).replaceAll(/^```.*?^```/gms, "");

function blocksOf(page, language) {
  const blocks = textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"));
  return [...blocks].map(([, block]) => block);
}

function commandsOf(page) {
  const lines = blocksOf(page, "sh").flatMap((block) => block.replaceAll("\\\n", "").split("\n"));
  return lines.map((line) => line.replace(/^npx /, "")).filter((line) => /^[^#\s]/.test(line));
}

/** These never end, or are the test run itself. Their names and options are still checked. */
const NOT_RUN = /^npm |toolcharter (serve|gateway|restore|admin)\b/;
const MAY_FIND_SOMETHING = /toolcharter (lint|diff|validate|test|select)\b/;
const NEEDS_NO_REGISTRY = /toolcharter (lint|diff|validate|test|select|import|export)\b/;

const runnable = pages.map((page) => [
  page,
  commandsOf(page).filter((command) => !NOT_RUN.test(command)),
]);

test.each(runnable.filter(([, commands]) => commands.length > 0))(
  "the commands in %s run, in order",
  async (_, commands) => {
    const words = [process.execPath, ...CLI_WORDS].map((word) => `'${word}'`).join(" ");
    const cwd = temporaryFolder({ ".bin/toolcharter": `#!/bin/sh\nexec ${words} "$@"\n` });
    chmodSync(path.join(cwd, ".bin/toolcharter"), 0o755);
    cpSync(path.join(root, "examples"), path.join(cwd, "examples"), { recursive: true });
    const site = commands.every((command) => NEEDS_NO_REGISTRY.test(command))
      ? undefined
      : await testRegistry();
    const env = {
      ...process.env,
      ...site?.admin.env,
      PATH: `${cwd}/.bin${path.delimiter}${process.env.PATH}`,
    };

    for (const command of commands) {
      const { code = 0, stderr } = await promisify(exec)(command, { cwd, env }).catch(
        (error) => error,
      );
      expect(MAY_FIND_SOMETHING.test(command) ? [0, 1] : [0], `${command}\n${stderr}`).toContain(
        code,
      );
    }
  },
);

const hasLibrary = existsSync(path.join(root, manifest.exports["."].default));
const programs = pages.flatMap((page) =>
  blocksOf(page, "js")
    .filter((block) => block.includes("console.log"))
    .map((block) => [page, block]),
);

test.runIf(hasLibrary).each(programs)(
  "a program in %s prints what its comments say",
  async (_, program) => {
    const cwd = temporaryFolder({ "sample.mjs": program });
    mkdirSync(path.join(cwd, "node_modules"));
    symlinkSync(root, path.join(cwd, "node_modules/toolcharter"));
    const { stdout } = await promisify(execFile)(process.execPath, ["sample.mjs"], { cwd });
    const promised = [...program.matchAll(/console\.log.*\n\/\/ (.*)/g)].map(([, line]) => line);
    expect(stdout).not.toBe("");
    for (const line of promised) expect(stdout).toContain(line);
  },
);

describe("every page", () => {
  test("names only commands, options and scripts that exist", async () => {
    const program = await createProgram(() => true);
    const optionsOf = (command) => [
      ...command.options.map(({ long }) => long),
      ...command.commands.flatMap(optionsOf),
    ];
    const unknown = pages.flatMap((page) => {
      const uses = [
        ...textOf(page).matchAll(/(?:^|`|npx |run: )toolcharter ([a-z]+)([^`\n|]*)/gm),
      ].flatMap(([use, name, rest]) => {
        const command = program.commands.find((candidate) => candidate.name() === name);
        const options = rest.split(" -- ")[0].match(/(?<=[\s[])--[a-z-]+/g) ?? [];
        return command && options.every((option) => optionsOf(command).includes(option))
          ? []
          : [use];
      });
      const scripts = [...textOf(page).matchAll(/npm run ([\w:-]+)/g)].filter(
        ([, name]) => !(name in manifest.scripts),
      );
      return [...uses, ...scripts.map(([use]) => use)].map((use) => `${page}: ${use}`);
    });
    expect(unknown).toEqual([]);
  });

  test("links only to files and headings that exist", () => {
    const anchorsOf = (page) =>
      [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replaceAll(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    const broken = pages.flatMap((page) =>
      [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(
        ([link, file, anchor]) => {
          const target = file === "" ? page : path.join(path.dirname(page), file);
          const exists =
            existsSync(path.join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
          return exists ? [] : [`${page}: ${link}`];
        },
      ),
    );
    expect(broken).toEqual([]);
  });
});
