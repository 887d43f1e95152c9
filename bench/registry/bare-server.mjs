// The baseline: node:http alone. It sends one manifest's bytes, and checks calls with stock Ajv.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import Ajv from "ajv/dist/2020.js";

const [file, etag, toolName] = process.argv.slice(2);
const manifest = readFileSync(file);
const { inputSchema } = JSON.parse(manifest).tools.find(({ name }) => name === toolName);
const validate = new Ajv({ strict: false, allErrors: true }).compile(inputSchema);

function sendJson(response, body, headers) {
  const length = Buffer.byteLength(body);
  response.writeHead(200, {
    ...headers,
    "content-type": "application/json",
    "content-length": length,
  });
  response.end(body);
}

const server = createServer((request, response) => {
  if (request.method === "POST") {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      const valid = validate(JSON.parse(Buffer.concat(chunks).toString()).arguments);
      sendJson(response, JSON.stringify({ valid, violations: validate.errors ?? [] }));
    });
  } else if (request.headers["if-none-match"] === etag) {
    response.writeHead(304, { etag }).end();
  } else {
    sendJson(response, manifest, { etag });
  }
});
server.listen(0, "127.0.0.1", () =>
  console.log(`running at http://127.0.0.1:${server.address().port}`),
);
