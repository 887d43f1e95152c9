// The baseline: it pipes bytes both ways over kept-alive connections, and reads none of them.
import { Agent, createServer, request as forward } from "node:http";

const { hostname, port, pathname: path } = new URL(process.argv[2]);
const agent = new Agent({ keepAlive: true });

const proxy = createServer((request, response) => {
  const { method, headers } = request;
  const onward = forward({ hostname, port, path, method, headers, agent }, (answer) => {
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  });
  request.pipe(onward).on("error", () => response.destroy());
});
proxy.listen(0, "127.0.0.1", () => {
  console.error(`The proxy is running at http://127.0.0.1:${proxy.address().port}/mcp`);
});
