import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { describeLimit, itAtLength } from "../testing/limits.ts";
import { createLog } from "./log.ts";
import { MemoryStore } from "./state/memory-store.ts";
import { callWithText, post } from "./testing/clients.ts";
import { useFakeClock } from "./testing/clock.ts";
import { PATIENTLY, READ_ONLY, startTestGateway, tool } from "./testing/gateway.ts";
import { startWithIssuer } from "./testing/issuer.ts";

const MIB = 1024 * 1024;
const nested = (levels, inner = "") => "[".repeat(levels) + inner + "]".repeat(levels);

/** The template with its "…" filled, so that it has exactly this many bytes. */
function padded(template, bytes, filler) {
  const room = bytes - Buffer.byteLength(template.replace("…", ""));
  const width = Buffer.byteLength(filler);
  return template.replace("…", filler.repeat(Math.floor(room / width)) + "x".repeat(room % width));
}

describeLimit("Gateway / A request", () => {
  const CALL =
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"write","arguments":{"a":"…"}}}';

  test.each([
    [4 * MIB, {}],
    [2000, { requestBytes: 2000 }],
  ])("%i bytes reach the server whole, and one more gets 413", async (bytes, limits) => {
    const { url, server } = await startTestGateway([tool("write")], { config: { limits } });
    expect((await post(url, padded(CALL, bytes + 1, "é"))).status).toBe(413);
    const largest = padded(CALL, bytes, "é");
    expect((await post(url, largest)).result.content[0].text).toBe("done");
    expect(server.calls.map(({ params }) => params.arguments)).toEqual([
      JSON.parse(largest).params.arguments,
    ]);
  });

  test("256 levels are checked and sent on, and 257 get 400", async () => {
    const $defs = { Nest: { type: "array", items: { $ref: "#/$defs/Nest" } } };
    const inputSchema = { type: "object", additionalProperties: { $ref: "#/$defs/Nest" }, $defs };
    const { url, server } = await startTestGateway([tool("write", { inputSchema })]);
    // The message, its params and the arguments are the first three levels.
    const callWith = (levels, inner) =>
      callWithText(url, "write", `{"a":${nested(levels - 3, inner)}}`);
    expect(await callWith(257)).toMatchObject({ status: 400, code: -32700 });
    expect((await callWith(256, "1")).code).toBe("invalid_arguments");
    expect((await callWith(256)).code).toBeUndefined();
    expect(server.calls).toHaveLength(1);
  });

  test("a person is asked about long and deep arguments in a message of their own size", async () => {
    const gateway = await startTestGateway([tool("pay", { policy: { confirmWhen: true } })]);
    const a = JSON.parse(nested(253, `${"0,".repeat(100_000)}0`));
    const { result } = await gateway.call("pay", { a }, { capabilities: { elicitation: {} } });
    expect(result.inputRequests.confirmation.params.message.length).toBeLessThan(201_000);
  });

  test("one message is served, and a batch of one gets 400", async () => {
    const { url } = await startTestGateway([tool("write")]);
    expect([(await post(url, CALL)).status, (await post(url, `[${CALL}]`)).status]).toEqual([
      200, 400,
    ]);
  });
});

describeLimit("Gateway / A server's answer", () => {
  const SENDERS = {
    JSON: (response, text) => response.end(text),
    streamed: (response, text) =>
      response.writeHead(200, { "content-type": "text/event-stream" }).write(`data: ${text}\n\n`),
  };
  const read = tool("read", {
    ...READ_ONLY,
    outputSchema: { type: "object" },
    policy: { maxRetries: 1 },
  });

  /** The server answers with what `write` makes of a template and the call's `size`. */
  const startAnswering = (form, write, limits = {}) =>
    startTestGateway([read], {
      config: { limits },
      answer: ({ id, params, response }) => {
        const template = `{"id":${id},"result":{"structuredContent":{"id":9007199254740993,"a":"…"}}}`;
        SENDERS[form](response, write(template, params.arguments.size));
      },
    });

  async function expectLimitAt(form, size, filler, limits) {
    const write = (template, bytes) => padded(template, bytes, filler);
    const gateway = await startAnswering(form, write, limits);
    const { text, code } = await gateway.call("read", { size });
    expect(code).toBeUndefined();
    expect(text.slice(0, 100)).toContain('"id":9007199254740993');
    expect(Buffer.byteLength(text)).toBeGreaterThan(size);
    expect((await gateway.call("read", { size: size + 1 })).code).toBe("result_too_large");
  }

  test.each([
    ["JSON", 16 * MIB, "\\n", {}],
    ["JSON", 1000, "é", { resultBytes: 1000 }],
    ["streamed", 1000, "é", { resultBytes: 1000 }],
  ])("%s, of %i bytes, is passed on, and one more is refused", expectLimitAt);

  itAtLength("streamed, of 16 MiB, is passed on, and one byte more is refused", () =>
    expectLimitAt("streamed", 16 * MIB, "é", {}),
  );

  test("an event that never ends is refused, and keep-alive comments do not count", async () => {
    const answer = ({ id, params, response }) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      if (params.arguments.isEndless) response.write(`data: ${"x".repeat(5000)}`);
      else response.write(`${": ping\n\n".repeat(1000)}data: {"id":${id},"result":{}}\n\n`);
    };
    const config = { limits: { resultBytes: 1000 } };
    const gateway = await startTestGateway([tool("read")], { answer, config });
    expect((await gateway.call("read")).code).toBeUndefined();
    expect((await gateway.call("read", { isEndless: true })).code).toBe("result_too_large");
  });

  test.each(Object.keys(SENDERS))(
    "%s, of 256 levels, is passed on, and 257 are refused",
    async (form) => {
      const write = (template, levels) => template.replace('"…"', nested(levels - 3));
      const gateway = await startAnswering(form, write);
      expect((await gateway.call("read", { size: 256 })).text).toContain(nested(253));
      expect((await gateway.call("read", { size: 257 })).code).toBe("upstream_error");
      expect(gateway.records()[1]).toMatchObject({
        attempts: 1,
        cause: expect.stringContaining("256 levels"),
      });
    },
  );
});

describeLimit("Gateway / Counters, without Redis", () => {
  test("a caller who makes up tasks stops only its own new ones, until old ones expire", async () => {
    const twice = tool("write", { policy: { maxCallsPerTask: 2 } });
    const gateway = await startWithIssuer([twice], { limits: { counters: 8 } });
    const codeFor = async (sub, task_id) =>
      (await gateway.call("write", {}, { token: await gateway.sign({ sub, task_id }) })).code ??
      "ok";

    expect([await codeFor("greedy", "1"), await codeFor("greedy", "2")]).toEqual(["ok", "ok"]);
    expect(await codeFor("greedy", "3")).toBe("limits_unavailable");
    expect(gateway.records().at(-1).cause).toContain("limits.counters");
    expect(await codeFor("modest", "1")).toBe("ok");
    expect(await codeFor("greedy", "1")).toBe("ok");
    expect(await codeFor("greedy", "1")).toBe("task_limit_reached");

    useFakeClock("Date").advance(86_400_000);
    expect(await codeFor("greedy", "3")).toBe("ok");
  });

  test("200,000 are kept, 50,000 of them for one caller", async () => {
    const store = new MemoryStore(200_000);
    const count = (key, task) => store.increment({ key }, `task${task}`, 86_400);
    for (const caller of ["a", "b", "c", "d"]) {
      for (let task = 0; task < 50_000; task++) await count(caller, task);
      await expect(count(caller, 50_000)).rejects.toThrow("cannot be checked");
    }
    await expect(count("e", 0)).rejects.toThrow("cannot be checked");
    expect((await count("a", 0)).total).toBe(2);
  });
});

describeLimit("Gateway / Log lines that nobody reads", () => {
  test("8 MiB wait for their reader, and it is told how many more were dropped", async () => {
    const output = new PassThrough();
    const log = createLog(output);
    for (let line = 0; line < 12; line++) {
      log.info("x".repeat(MIB));
      await sleep(20);
    }
    let text = "";
    output.on("data", (chunk) => {
      text += chunk;
    });
    await expect.poll(() => text.slice(-200), PATIENTLY).toContain('"dropped":4');
    expect(text.split("\n").filter((line) => line.length > MIB)).toHaveLength(8);
  });
});
