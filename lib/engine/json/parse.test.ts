import canonicalize from "canonicalize";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../validate/testing/random.ts";
import { canonicalJson } from "./digest.ts";
import { faultsWithin } from "./faults.ts";
import { createLocator } from "./locate.ts";
import { parseJson } from "./parse.ts";
import { parseWireJson } from "./wire.ts";

const faultsOf = (text) =>
  parseWireJson(text).faults.map(({ code, pointer }) => `${code} ${pointer}`);

test("a file with a byte order mark, CRLF, comments and trailing commas reads like the clean one", () => {
  const saved = '\uFEFF// A tool\r\n{"a": [1, /* two */ 2,], "url": "https://x//y,]",\r\n}\r\n';
  expect(parseJson(saved)).toEqual({ a: [1, 2], url: "https://x//y,]" });
});

test.each([
  ["", "The text is empty. (line 1, column 1)"],
  ['{\n  "a": 1\n  "b": 2\n}', "A comma is missing before this. (line 3, column 3)"],
  ['{"a": NaN}', "no NaN"],
  ['{"a": None}', "Python"],
  ["```json\n{}\n```", "code fence"],
  ["{“a”: 1}", "straight double quotes"],
  ["{\0}\0", "UTF-16"],
  ['{"a": 1, "a": 2}', "a is given more than once"],
  ["[".repeat(100_000), "nested more than 256 levels"],
])("text that cannot be read says why: case %#", (text, reason) => {
  expect(() => parseJson(text)).toThrow(reason);
});

test("what parsing would lose is found, with its place", () => {
  const text = '{"a":[{},{"id":9007199254740993}],"s":"\\",\\"a\\":1","big":1e400,"\\u0061":1}';
  expect(faultsOf(text)).toEqual([
    "inexact-number /a/1/id",
    "inexact-number /big",
    "duplicate-key /a",
  ]);
  expect(faultsWithin(parseWireJson(text).faults, "/a/1")[0].message).toMatch(
    /^id is 9007199254740993/,
  );
});

test("numbers that keep their value are no fault", () => {
  expect(faultsOf("[9007199254740991, 0.10000000000000001, 1.50, 1e21, -0, 5e-324]")).toEqual([]);
  fc.assert(
    fc.property(fc.jsonValue(), (value) => faultsOf(JSON.stringify(value)).length === 0),
    seeded(200),
  );
});

test("canonical JSON is that of RFC 8785, and takes half an emoji too", () => {
  fc.assert(
    fc.property(
      fc.jsonValue({ stringUnit: "grapheme" }),
      (value) => canonicalJson(value) === canonicalize(value),
    ),
    seeded(200),
  );
  expect(canonicalJson({ b: "\ud83d", a: 1 })).toBe('{"a":1,"b":"\\ud83d"}');
});

test("a pointer is located by line and column, or else its nearest ancestor is", () => {
  const locate = createLocator('\uFEFF{\r\n  // note\r\n  "a/b": [1, {"c": 2}]\r\n}');
  expect(locate("/a~1b/1/c")).toMatchObject({ line: 3, column: 20 });
  expect(locate("/a~1b/7", "key")).toMatchObject({ line: 3, column: 3 });
});
