import { describe, expect, it } from "vitest";
import { suggestAt } from "./suggestions.ts";

const SHARED = { Money: { description: "A sum." } };
const FIELDS = '"type": "object", "properties": {"a": {}, "b": {}}';

/** The cursor is at the bar. */
function offered(textWithCursor) {
  const text = textWithCursor.replace("|", "");
  const { start, end, suggestions } = suggestAt(text, textWithCursor.indexOf("|"), SHARED);
  return {
    replaces: text.slice(start, end),
    texts: suggestions.map((suggestion) => suggestion.text),
  };
}

describe("completion", () => {
  it("offers shared and local types for a reference, replacing what is typed", () => {
    expect(offered('{"inputSchema": {"$defs": {"Own": {}}, "not": {"$ref": "sh|"}}}')).toEqual({
      replaces: '"sh"',
      texts: ['"shared#/$defs/Money"', '"#/$defs/Own"'],
    });
  });

  it("offers a whole reference where a field's schema is expected, in half-typed text", () => {
    expect(offered('{"inputSchema": {"properties": {"price": |').texts).toEqual([
      '{ "$ref": "shared#/$defs/Money" }',
    ]);
  });

  it("offers the fields that a rule does not require yet", () => {
    expect(offered(`{"inputSchema": {${FIELDS}, "then": {"required": ["a", |]}}}`).texts).toEqual([
      '"b"',
    ]);
  });

  it("offers arguments in an example and in the policy", () => {
    const start = `{"inputSchema": {${FIELDS}}`;
    expect(offered(`${start}, "examples": [{"arguments": {|}}]}`).texts).toEqual(['"a"', '"b"']);
    expect(offered(`${start}, "policy": {"tenantArgument": |}}`).texts).toEqual(['"a"', '"b"']);
  });

  it("offers nothing in prose", () => {
    expect(offered('{"description": "Pa|y"}').texts).toEqual([]);
  });
});
