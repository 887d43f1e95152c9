import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { createGuardedFetch, HostNotAllowedError } from "./guard.ts";

/** A loopback server that counts its connections. `/hop?to=` redirects. */
async function mock() {
  const seen = { connections: 0, headers: [] };
  const server = createServer((request, response) => {
    seen.headers.push(request.headers);
    const to = new URL(request.url, "http://mock").searchParams.get("to");
    response.writeHead(to ? 307 : 200, to ? { location: to } : {}).end("hello");
  });
  server.on("connection", () => seen.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return { seen, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}` };
}

const toLoopback = async () => [{ address: "127.0.0.1", family: 4 }];

test("nothing is allowed until an admin allows it", async () => {
  const { seen, url } = await mock();
  await expect(createGuardedFetch({ allowedHosts: [] })(url)).rejects.toThrow(HostNotAllowedError);
  expect(seen.connections).toBe(0);
});

test("an entry with a port allows that port alone", async () => {
  const [allowed, other] = [await mock(), await mock()];
  const guarded = createGuardedFetch({ allowedHosts: [allowed.host] });
  expect(await (await guarded(allowed.url)).text()).toBe("hello");
  await expect(guarded(other.url)).rejects.toThrow(HostNotAllowedError);
});

test("a redirect is checked like the first request", async () => {
  const [allowed, other] = [await mock(), await mock()];
  const guarded = createGuardedFetch({ allowedHosts: [allowed.host] });
  await expect(guarded(`${allowed.url}/hop?to=${other.url}`)).rejects.toThrow(HostNotAllowedError);
  expect(other.seen.connections).toBe(0);
});

test("credentials do not follow a redirect to another origin", async () => {
  const [first, second] = [await mock(), await mock()];
  const guarded = createGuardedFetch({ allowedHosts: [first.host, second.host] });
  await guarded(`${first.url}/hop?to=${second.url}`, {
    headers: { authorization: "Bearer secret" },
  });
  expect(second.seen.headers).toEqual([
    expect.not.objectContaining({ authorization: expect.anything() }),
  ]);
});

test("an allowed name cannot lead to the registry's own machine unless that is allowed too", async () => {
  const { seen, port, host } = await mock();
  const url = `http://tools.example.test:${port}`;
  const allowing = (...allowedHosts) => createGuardedFetch({ allowedHosts, resolve: toLoopback });
  await expect(allowing("*.example.test")(url)).rejects.toThrow(/resolves to 127\.0\.0\.1/);
  expect(seen.connections).toBe(0);
  expect((await allowing("*.example.test", host)(url)).status).toBe(200);
});

test("a wildcard covers subdomains, and no name that merely ends alike", async () => {
  const { seen, port, host } = await mock();
  const guarded = createGuardedFetch({
    allowedHosts: ["*.example.test", host],
    resolve: toLoopback,
  });
  await expect(guarded(`http://badexample.test:${port}`)).rejects.toThrow(HostNotAllowedError);
  expect(seen.connections).toBe(0);
});
