import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { listLiveTools, UnreachableServerError } from "./list-tools.ts";
import { startLiveServer } from "./testing/live-server.ts";

const tools = ["a", "b", "c", "d", "e"].map((name) => ({ name, inputSchema: { type: "object" } }));

test.each(["2025", "2026"])(
  "a %s server is listed across pages, and no tool is called",
  async (era) => {
    const live = await startLiveServer(tools, { era });
    expect(await listLiveTools({ url: live.url })).toEqual(tools);
    expect(live.headers.at(-1)["mcp-protocol-version"]).toMatch(era);
    expect(live.calls).toBe(0);
  },
);

test("a server that is down is unreachable, and its key stays out of the message", async () => {
  const live = await startLiveServer(tools);
  live.stop();
  const error = await listLiveTools({ url: `${live.url}?key=secret` }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnreachableServerError);
  expect(error.message).not.toContain("secret");
});

test("a server that never answers is given up on", async () => {
  const silent = createServer(() => {});
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    silent.closeAllConnections();
    silent.close();
  });
  const url = `http://127.0.0.1:${silent.address().port}`;
  await expect(listLiveTools({ url }, { timeoutMs: 200 })).rejects.toThrow(/no answer within/);
});
