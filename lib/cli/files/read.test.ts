import path from "node:path";
import { expect, test } from "vitest";
import { runCli, temporaryFolder } from "../../testing/cli.ts";
import { describeLimit, itAtLength } from "../../testing/limits.ts";
import { readCallLog } from "./call-log.ts";

const LIMIT = 64 * 1024 * 1024;
const NOTE = {
  name: "note",
  inputSchema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
};

describeLimit("Import / Any file that a command reads", () => {
  const payloadOf = (bytes) => `{"text":"${"x".repeat(bytes - '{"text":""}'.length)}"}`;

  test("64 MiB are read, and one byte more exits 2, from a file or a pipe", async () => {
    const cwd = temporaryFolder({
      "note.json": NOTE,
      "largest.json": payloadOf(LIMIT),
      "over.json": payloadOf(LIMIT + 1),
    });
    const validate = (source, input) => runCli(["validate", "note.json", source], { cwd, input });
    const refusal = { status: 2, stderr: expect.stringContaining("over 64 MiB") };
    expect(await validate("largest.json")).toMatchObject({
      status: 0,
      stdout: "valid call to note\n",
    });
    expect(await validate("over.json")).toMatchObject(refusal);
    expect(await validate("-", payloadOf(LIMIT + 1))).toMatchObject(refusal);
  });

  itAtLength.each([
    ["lines", (calls) => calls.join("\n")],
    ["one list", (calls) => `[${calls.join(",")}]`],
  ])(
    "a log of 64 MiB of short calls, as %s, is replayed",
    { timeout: 600_000 },
    async (_form, join) => {
      const call = JSON.stringify({ tool: "note", arguments: { text: "Buy milk and bread." } });
      const count = Math.floor((LIMIT - 1) / (call.length + 1));
      const cwd = temporaryFolder({
        "note.json": NOTE,
        "log.jsonl": join(Array(count).fill(call)),
      });
      const { status, stdout } = await runCli(["test", "note.json", "--calls", "log.jsonl"], {
        cwd,
      });
      expect([status, stdout]).toEqual([0, expect.stringContaining(count.toLocaleString("en-US"))]);
    },
  );
});

test("a saved response that is cut off is reported with its line, not as holding no calls", () => {
  const folder = temporaryFolder({ "log.json": '{\n  "tool": "note",\n  "arguments": {\n' });
  expect(() => [...readCallLog(path.join(folder, "log.json"))]).toThrow(
    /closing \} is missing.*line 4/,
  );
});
