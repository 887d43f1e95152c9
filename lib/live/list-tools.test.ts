import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeLimit, itAtLength } from "../testing/limits.ts";
import { listen } from "../testing/listen.ts";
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

test("a server that wants a credential, or a program that fails, says why", async () => {
  const { url } = await listen((_request, response) => response.writeHead(401).end());
  await expect(listLiveTools({ url })).rejects.toThrow(/HTTP 401.*wants a credential/);
  const args = ["-e", 'console.error("API_KEY is not set"); process.exit(1)'];
  await expect(listLiveTools({ command: process.execPath, args })).rejects.toThrow(
    "It printed:\nAPI_KEY is not set",
  );
});

describeLimit("Import / A live server", () => {
  const MIB = 1024 * 1024;
  const GREETING = {
    protocolVersion: "2025-11-25",
    capabilities: { tools: {} },
    serverInfo: { name: "paged", version: "1" },
  };

  /** Lists a 2025 server without an SDK, whose pages are those that `pageAt` gives from 1 on. */
  async function listPaged(pageAt) {
    const { url } = await listen(async (request, response) => {
      if (request.method !== "POST") return response.writeHead(405).end();
      const { id, method, params } = await json(request);
      if (method === "server/discover") return response.writeHead(400).end();
      if (id === undefined) return response.writeHead(202).end();
      const result = method === "initialize" ? GREETING : await pageAt(Number(params.cursor ?? 1));
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ jsonrpc: "2.0", id, result }));
    });
    return listLiveTools({ url });
  }
  const pages = (count, listed) => (number) => ({
    tools: listed,
    nextCursor: number < count ? String(number + 1) : undefined,
  });

  test("20,000 tools are read, and no more", async () => {
    const listing = (count) => listPaged(pages(1, Array(count).fill(tools[0])));
    expect(await listing(20_000)).toHaveLength(20_000);
    await expect(listing(20_001)).rejects.toThrow("more than 20,000 tools");
  });

  test("page 1,000 is asked for, and page 1,001 is not", async () => {
    const pageAt = vi.fn(pages(1001, []));
    await expect(listPaged(pageAt)).rejects.toThrow("more than 1,000 pages");
    expect(pageAt).toHaveBeenLastCalledWith(1000);
  });

  itAtLength("1,000 pages of 20,000 tools in all are read", async () => {
    expect(await listPaged(pages(1000, Array(20).fill(tools[0])))).toHaveLength(20_000);
  });

  test("32 MiB are read, over any number of pages, and no more", async () => {
    const ofSize = (bytes) => pages(4, [{ name: "a", description: "x".repeat(bytes / 4) }]);
    expect(await listPaged(ofSize(32 * MIB - 1024))).toHaveLength(4);
    await expect(listPaged(ofSize(32 * MIB))).rejects.toThrow("more than 32 MiB");
  });

  test("its pages may take 30 s between them, and no longer", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const taking = (milliseconds) => (number) => {
      vi.advanceTimersByTime(milliseconds / 2);
      return pages(2, tools)(number);
    };
    expect(await listPaged(taking(29_998))).toHaveLength(10);
    await expect(listPaged(taking(30_000))).rejects.toThrow("no answer within 30 s");
  });
});
