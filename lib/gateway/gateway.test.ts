import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { PATIENTLY, startTestGateway, tool } from "./testing/gateway.ts";
import { textResult } from "./testing/servers.ts";

test("at shutdown, a connection that is never idle is answered and told to close", async () => {
  const { url, server, stop } = await startTestGateway([tool("slow")], { answer: () => {} });
  const body = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"slow"}}';
  const headers = `host: localhost\r\ncontent-type: application/json\r\ncontent-length: ${body.length}`;
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  const call = async (count) => {
    socket.write(`POST /mcp HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
    await expect.poll(() => server.calls.length, PATIENTLY).toBe(count);
  };

  await call(1);
  const stopped = stop();
  await call(2);
  for (const { send } of server.calls) send({ result: textResult("done") });
  expect(await text(socket)).toMatch(/keep-alive.*"done".*connection: close.*"done"/is);
  await stopped;
});
