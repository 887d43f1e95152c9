import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { curlCommand } from "./curl";

test("text from a contract reaches curl as it is, whatever the shell would make of it", () => {
  const url = "http://127.0.0.1/a?b=1&c='2'";
  const body = { note: "it's $HOME, `date` and $(date)" };
  // A shell function stands in for curl, and prints the words that it gets.
  const script = `curl() { printf '%s\\n' "$@"; }\n${curlCommand(url, body)}`;
  const words = execFileSync("sh", ["-c", script], { encoding: "utf8" }).trimEnd().split("\n");
  expect([words[0], words.at(-1)]).toEqual([url, JSON.stringify(body)]);
});
