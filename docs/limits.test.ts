import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const root = path.resolve(import.meta.dirname, "..");

/** Each row of limits.md, as "Section / What". */
const rows = readFileSync(path.join(root, "docs/limits.md"), "utf8")
  .split(/^## /m)
  .flatMap((section) => {
    const [title] = section.split("\n");
    const cells = [...section.matchAll(/^\| (.*?) +\|/gm)].map(([, cell]) => cell);
    return cells.slice(2).map((what) => `${title} / ${what}`);
  });

const tests = ["lib", "components", "e2e"]
  .flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true })
      .filter((file) => /\.(test|spec)\.ts$/.test(file))
      .map((file) => readFileSync(path.join(root, folder, file), "utf8")),
  )
  .join("\n");

test("every stated limit has tests that name it", () => {
  expect(rows).toContain("Gateway / A request");
  expect(rows.filter((row) => !tests.includes(row))).toEqual([]);
});

test("every limit that tests name is stated", () => {
  const named = [...tests.matchAll(/describeLimit\(\s*(["'])(.*?)\1,/g)].map(([, , row]) => row);
  expect(named.filter((row) => !rows.includes(row))).toEqual([]);
});
