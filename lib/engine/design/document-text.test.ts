import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseJson } from "../json/parse.ts";
import { withValueAt } from "../json/pointer.ts";
import { formatDocument, formatText, rewriteDocument } from "./document-text.ts";
import { mergeTexts, readText } from "./draft-text.ts";

function edited(text, pointer, value) {
  const before = parseJson(text);
  return rewriteDocument(text, before, withValueAt(before, pointer, value));
}

describe("writing a form's edit back as text", () => {
  const text = `{
  // Agreed with the bank.
  "required": ["a", "b"],
  "limit": 1e3,
  "nested": { "kept": true }
}`;

  it("leaves comments, layout and the spelling of numbers alone", () => {
    expect(edited(text, "/required/-", "c")).toBe(text.replace('"b"', '"b", "c"'));
    expect(edited(text, "/nested/kept", false)).toBe(text.replace("true", "false"));
  });

  it("indents what it adds like its neighbours", () => {
    expect(edited(text, "/added", { deep: [1] })).toContain(
      '},\n  "added": {\n    "deep": [1]\n  }\n}',
    );
  });

  it("removes the first, a middle and the last key", () => {
    for (const key of ["required", "limit", "nested"]) {
      expect(Object.keys(parseJson(edited(text, `/${key}`, undefined)))).toEqual(
        ["required", "limit", "nested"].filter((other) => other !== key),
      );
    }
  });

  it("puts a short list of plain values on one line", () => {
    const lists = { short: ["a, b", "[\n"], long: ["x".repeat(70)], nested: [[1], {}] };
    expect(formatDocument(lists)).toBe(
      `{\n  "short": ["a, b", "[\\n"],\n  "long": [\n    "${"x".repeat(70)}"\n  ],\n  "nested": [\n    [1],\n    {}\n  ]\n}`,
    );
  });

  it("keeps comments when it formats", () => {
    const untidy = '{\n// Agreed.\n"a":[1,2],\n      "url":"https://example.com"\n}';
    expect(formatText(untidy, parseJson(untidy))).toBe(
      '{\n  // Agreed.\n  "a": [ 1, 2 ],\n  "url": "https://example.com"\n}',
    );
    expect(formatText('{"url":"a//b"}', { url: "a//b" })).toBe('{\n  "url": "a//b"\n}');
  });

  it("spells out invisible characters", () => {
    expect(formatDocument("a\u200Bb")).toBe('"a\\u200bb"');
  });

  it("always gives text that spells the new document, in its order", () => {
    const key = fc.constantFrom("a", "b", "c", "__proto__", "0");
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, true, 1, "x"),
        fc.array(tie("value"), { maxLength: 3 }),
        fc.array(fc.tuple(key, tie("value")), { maxLength: 3 }).map(Object.fromEntries),
      ),
    }));
    fc.assert(
      fc.property(value, value, fc.constantFrom(0, 2), (before, after, indent) => {
        const written = rewriteDocument(JSON.stringify(before, null, indent), before, after);
        expect(JSON.stringify(parseJson(written))).toBe(JSON.stringify(after));
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

describe("a draft's text", () => {
  const base = '{"title": "A", "description": "B"}';

  it("reads half-typed JSON as an error with its place", () => {
    expect(readText('{"a": ').error).toMatchObject({ line: 1, offset: 6 });
  });

  it("merges edits to different places", () => {
    expect(mergeTexts(base, base.replace("A", "Ours"), base.replace("B", "Theirs"))).toBe(
      '{"title": "Ours", "description": "Theirs"}',
    );
  });

  it("does not choose between two edits of one place", () => {
    expect(mergeTexts(base, base.replace("A", "1"), base.replace("A", "2"))).toBeUndefined();
  });

  it("keeps half-typed text, and never merges it away", () => {
    expect(mergeTexts(base, '{"title": ', base)).toBe('{"title": ');
    expect(mergeTexts(base, '{"title": ', base.replace("B", "Theirs"))).toBeUndefined();
  });
});
