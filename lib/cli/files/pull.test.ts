import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/cli.ts";
import { baselineOf } from "./baseline.ts";
import { pullInto } from "./pull.ts";
import { readWorkspace } from "./workspace.ts";

const tool = (name) => ({ name, inputSchema: { type: "object" } });
const search = { kind: "tool", server: "shop", name: "search", key: "tool:shop/search" };
const SNAPSHOT = {
  release: 1,
  documents: [{ ...search, document: tool("search"), baseline: baselineOf(tool("search")) }],
};

test("a new tool is never written over a list of others that has its name", () => {
  const list = [tool("find_order"), tool("find_item")];
  const folder = temporaryFolder({ "shared.json": { $defs: {} }, "shop/search.json": list });
  pullInto(folder, SNAPSHOT, {});
  const read = (name) => JSON.parse(readFileSync(path.join(folder, "shop", name), "utf8"));
  expect([read("search.json"), read("search~2.json")]).toEqual([list, tool("search")]);
});

test("a toolset is brought up to date in the file that holds it, whatever its extension", () => {
  const [before, after] = [{ tools: [] }, { tools: [{ server: "shop", tool: "search" }] }];
  const desk = { kind: "toolset", name: "desk", key: "toolset:desk" };
  const holding = (document) => ({
    release: 1,
    documents: [{ ...desk, document, baseline: baselineOf(document) }],
  });
  const folder = temporaryFolder({ "shared.json": { $defs: {} }, "_toolsets/desk.jsonc": before });
  pullInto(folder, holding(before), {});
  pullInto(folder, holding(after), {});
  expect(readWorkspace(folder).toolsets).toEqual({ desk: after });
});

test("a server's folder is not made into a second registry folder", () => {
  const folder = temporaryFolder();
  pullInto(folder, SNAPSHOT, {});
  expect(() => pullInto(path.join(folder, "shop"), SNAPSHOT, {})).toThrow(`Pull into ${folder}`);
});
