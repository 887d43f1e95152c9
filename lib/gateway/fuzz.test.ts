import fc from "fast-check";
import { expect, test } from "vitest";
import { withValueAt } from "../engine/json/pointer.ts";
import { compileContract } from "../engine/validate/contract.ts";
import { seeded } from "../engine/validate/testing/random.ts";
import { callWithText, modernRequest, post } from "./testing/clients.ts";
import { startTestGateway, TRANSFER, tool } from "./testing/gateway.ts";
import { structured } from "./testing/servers.ts";

const RUNS = seeded(300);
const TIME_LIMIT = { timeout: 60_000 + RUNS.numRuns * 50 };

const awkward = fc.constantFrom(
  ...["", "__proto__", "constructor", "\ud800", "a\r\nb", "=?base64?x?=", "toolcharter.x.y.z"],
  ...["tools/call", "tools/list", "initialize", "notifications/cancelled", "input_required"],
  ...[null, true, -0, 1e308, 2 ** 53, [], {}, { toString: 1 }, JSON.parse('{"__proto__":{"a":1}}')],
);
const anyValue = fc.oneof(awkward, fc.jsonValue({ maxDepth: 3 }), fc.constant(undefined));

/** `base` with a few of its places overwritten or removed. */
const edited = (base, pointers) =>
  fc
    .array(fc.tuple(fc.constantFrom(...pointers), anyValue), { maxLength: 3 })
    .map((edits) => edits.reduce((value, [at, part]) => withValueAt(value, at, part), base));

/** The value's JSON, and now and then with a piece cut out or doubled. */
const spelled = (values) =>
  fc.tuple(values, fc.nat(4), fc.nat(300), fc.nat(300)).map(([value, kind, from, to]) => {
    const text = JSON.stringify(value) ?? "";
    return kind === 0 ? text.slice(0, from) + text.slice(to) : text;
  });

test(
  "no request gets a 5xx or no answer, and none that is invalid reaches the server",
  TIME_LIMIT,
  async () => {
    const contract = structuredClone(TRANSFER);
    contract.inputSchema.properties.approval_code["x-mcp-header"] = "Code";
    contract.policy.confirmWhen = { required: ["approval_code"] };
    const { url, server, logs } = await startTestGateway([contract]);

    const call = { name: "transfer", arguments: { amount: 5 } };
    const modern = modernRequest("tools/call", call, { elicitation: {} });
    const legacy = { message: { ...modern.message, params: call }, headers: {} };
    const inParams = [
      ...[
        "name",
        "arguments",
        "arguments/amount",
        "arguments/approval_code",
        "arguments/__proto__",
      ],
      ...["requestState", "inputResponses", "requestId", "cursor", "capabilities", "_meta"],
      ...[
        "_meta/progressToken",
        "_meta/traceparent",
        "_meta/io.modelcontextprotocol~1protocolVersion",
      ],
      "_meta/io.modelcontextprotocol~1clientCapabilities",
    ];
    const places = [
      "",
      "/id",
      "/method",
      "/result",
      "/params",
      ...inParams.map((at) => `/params/${at}`),
    ];
    const changedHeaders = fc.dictionary(
      fc.constantFrom(
        "mcp-name",
        "mcp-param-code",
        "mcp-session-id",
        "mcp-protocol-version",
        "origin",
        "accept",
      ),
      fc.oneof(fc.string(), fc.constantFrom("=?base64?/w==?=", "2025-06-18", "http://[")),
      { maxKeys: 1 },
    );
    const requests = fc.constantFrom(modern, legacy).chain(({ message, headers }) =>
      fc.record({
        endpoint: fc.constantFrom(url, url, new URL("/check?channel=is-error", url).href),
        body: spelled(edited(message, places)),
        headers: changedHeaders.map((changed) => ({ ...headers, ...changed })),
      }),
    );

    await fc.assert(
      fc.asyncProperty(requests, async ({ endpoint, body, headers }) => {
        const { status, text, result, error } = await post(endpoint, body, headers);
        expect(status).toBeLessThan(500);
        if (text !== "") expect(result ?? error).toBeDefined();
      }),
      RUNS,
    );
    const { checkArguments } = compileContract(contract);
    expect(server.calls.length).toBeGreaterThan(RUNS.numRuns / 50);
    for (const { params } of server.calls) {
      expect(checkArguments(params.arguments).valid).toBe(true);
      expect(params.arguments).not.toHaveProperty("approval_code");
    }
    expect(logs.filter(({ level }) => level >= 50)).toEqual([]);
  },
);

test(
  "no answer from a server gets a 5xx or no answer, and none passes unchecked",
  TIME_LIMIT,
  async () => {
    const outputSchema = {
      type: "object",
      properties: { n: { type: "integer" } },
      required: ["n"],
    };
    const errors = [{ code: "busy", class: "transient", message: "Busy.", next: "Wait." }];
    let reply = { status: 200, text: "", isStreamed: false };
    const answer = ({ id, params, response }) => {
      // For a 2025 client, the gateway itself comes back after `input_required`.
      if (params.requestState !== undefined) return structured({ n: 2 });
      const text = reply.text.replace('"id":"ID"', `"id":${id}`);
      response.writeHead(
        reply.status,
        reply.isStreamed ? { "content-type": "text/event-stream" } : {},
      );
      response.end(reply.isStreamed ? `data: ${text}\n\n` : text);
    };
    const gateway = await startTestGateway([tool("read", { outputSchema, errors })], { answer });

    const inResult = [
      "content",
      "content/0",
      "structuredContent",
      "structuredContent/n",
      "isError",
      "resultType",
      "requestState",
      "inputRequests",
      "_meta",
    ];
    const success = edited({ jsonrpc: "2.0", id: "ID", result: structured({ n: 1 }) }, [
      ...["", "/id", "/method", "/error", "/result"],
      ...inResult.map((at) => `/result/${at}`),
    ]);
    const failure = edited({ jsonrpc: "2.0", id: "ID", error: { code: 1, message: "busy" } }, [
      ...[
        "/error/code",
        "/error/message",
        "/error/data",
        "/error/data/dev.toolcharter~1error/class",
      ],
    ]);
    const replies = fc.record({
      status: fc.constantFrom(200, 200, 200, 202, 302, 400, 404, 500),
      text: spelled(fc.oneof(success, success, failure)),
      isStreamed: fc.boolean(),
      isLegacy: fc.boolean(),
    });

    await fc.assert(
      fc.asyncProperty(replies, async (next) => {
        reply = next;
        const { status, result, error } = await (next.isLegacy
          ? callWithText(gateway.url, "read", "{}")
          : gateway.call("read"));
        expect(status).toBeLessThan(500);
        if (error || result.isError === true || result.resultType === "input_required") return;
        expect(Number.isInteger(result.structuredContent.n)).toBe(true);
      }),
      RUNS,
    );
    expect(gateway.records().filter(({ outcome }) => outcome === "ok").length).toBeGreaterThan(10);
  },
);
