import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createHttpServer, drain, listenAt } from "./server.ts";

const NEVER = 2 ** 30;

test("a shutdown waits for a request that has begun, and not for a connection that was never used", async () => {
  const server = createHttpServer(async (request, response) => response.end(await text(request)));
  const { port } = await listenAt(server, { host: "127.0.0.1", port: 0 });
  const unused = connect(port, "127.0.0.1").resume();
  await once(server, "connection");
  const begun = connect(port, "127.0.0.1");
  begun.write("POST / HTTP/1.1\r\nhost: localhost\r\ncontent-length: 4\r\n\r\n");
  await once(server, "request");

  const drained = drain(server, NEVER);
  await once(unused, "close");
  begun.write("done");
  expect(await text(begun)).toMatch(/200 OK.*done$/s);
  await drained;
});
