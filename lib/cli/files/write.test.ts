import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { canFailWrites } from "../../api/testing/process.ts";
import { CLI_WORDS, temporaryFolder } from "../../testing/cli.ts";

test.runIf(canFailWrites)(
  "a file keeps its content when what would replace it does not fit",
  () => {
    const long = { name: "long", description: "x".repeat(5000), inputSchema: { type: "object" } };
    const cwd = temporaryFolder({ "long.json": long, "out.json": "earlier" });
    const command = [process.execPath, ...CLI_WORDS, "export", "long.json", "--out", "out.json"];
    const env = { ...process.env, TSX_DISABLE_CACHE: "1" };
    const { status, stderr } = spawnSync("prlimit", ["--fsize=1000", ...command], { cwd, env });
    expect([status, String(stderr)]).toEqual([2, expect.stringContaining("Cannot write out.json")]);
    expect(readFileSync(path.join(cwd, "out.json"), "utf8")).toBe("earlier");
  },
);
