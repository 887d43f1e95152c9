import { expect, test } from "vitest";
import { parseConfigFile } from "./file.ts";
import { resolveSettings } from "./settings.ts";

const VARIABLES = { KEY: "a-key-that-is-long-enough", SHORT: "short" };
const AGENT = "agents: [{name: one, key: {env: KEY}}]";
const FLAGS = { manifest: "bank", upstream: ["http://127.0.0.1:8001/mcp"] };
const settle = (text, flags, variables = {}) =>
  resolveSettings(parseConfigFile(text, VARIABLES), { ...FLAGS, ...flags }, variables);

test.each([
  ["", {}, "Nobody could call this gateway"],
  ["host: '::'", { auth: false }, "refused off loopback"],
  [AGENT, { auth: false }, "would ignore the agents"],
  [AGENT, { host: "0.0.0.0" }, "allowedHosts"],
  [AGENT, { tenant: "acme" }, "--tenant is for --no-auth"],
  [AGENT, { upstream: [] }, "--upstream"],
  [AGENT, { upstream: ["localhost:8001"] }, "must be an http or https URL"],
  [AGENT, { upstream: ["http://a", "http://b"] }, "one address"],
  ["agents: [{name: one, key: a-key-written-in-the-file}]", {}, "secrets stay out of the file"],
  ["agents: [{name: one, key: {env: UNSET}}]", {}, "UNSET is not set"],
  ["agents: [{name: one, key: {env: SHORT}}]", {}, "16 characters"],
  ["limit: {}", {}, '"limit"'],
  ["agents: [", {}, "cannot be read"],
])("%j with %j is refused", (text, flags, reason) => {
  expect(() => settle(text, flags)).toThrow(reason);
});

test("the registry's TOOLCHARTER_HOST cannot take --no-auth off loopback", () => {
  expect(() => settle("", { auth: false }, { TOOLCHARTER_HOST: "0.0.0.0" })).toThrow("loopback");
});

test("a flag gives a server its address, and the file its credential", () => {
  const text = `\uFEFF# Agents\r${AGENT}\r\nupstreams:\r\n  bank: {url: "http://old", token: {env: KEY}}\r\n`;
  const { upstream, upstreams } = settle(text, { upstream: ["bank=http://new/mcp?a=b"] });
  expect(upstream).toBeUndefined();
  expect(upstreams.bank).toMatchObject({ url: "http://new/mcp?a=b", token: VARIABLES.KEY });
});
