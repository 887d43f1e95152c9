import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fieldFault, hasCorpus, realServers } from "../../testing/corpus.ts";
import { seeded } from "../validate/testing/random.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { fixContracts } from "./fix-all.ts";
import { groupFindings } from "./group.ts";
import { lintContracts } from "./lint.ts";
import { lintServer } from "./server.ts";
import { findingsOf, toolWith } from "./testing/findings.ts";
import { SOUND_CONTEXT, SOUND_TOOLS } from "./testing/sound-tools.ts";

const open = toolWith({
  properties: { to: { type: "object", properties: { city: { type: "string" } } } },
});
const isUnchecked = ({ subject }) => subject === "unchecked";

test("a sound server has no finding of any severity", () => {
  expect(
    lintContracts(SOUND_TOOLS, SOUND_CONTEXT).map(({ rule, message }) => `${rule}: ${message}`),
  ).toEqual([]);
});

describe("settings", () => {
  const severitiesOf = (options) =>
    lintContracts([open], options)
      .filter(({ rule }) => rule === "open-object")
      .map(({ severity }) => severity);

  test("a severity replaces the rule's own, or turns it off", () => {
    expect(severitiesOf({})).toEqual(["warning", "warning"]);
    expect(severitiesOf({ severities: { "open-object": "error" } })).toEqual(["error", "error"]);
    expect(severitiesOf({ severities: { "open-object": "off" } })).toEqual([]);
  });

  test("a suppression needs a reason, and covers only its pointer", () => {
    const left = (suppression) =>
      findingsOf("open-object", {
        ...open,
        suppressions: [{ rule: "open-object", ...suppression }],
      }).map(({ pointer }) => pointer);
    expect(left({ reason: "Passed on as it is." })).toEqual([]);
    expect(left({ reason: "Passed on.", pointer: "/inputSchema/properties/to" })).toEqual([
      "/inputSchema",
    ]);
    expect(left({ reason: " " })).toHaveLength(2);
  });

  test("siblings are compared with, but not linted", () => {
    const tool = (name) => toolWith({}, { name, description: "Sends a parcel." });
    const findings = findingsOf("indistinct-description", tool("send_a"), {
      siblings: [tool("send_b")],
    });
    expect(findings).toMatchObject([{ tool: "send_a" }]);
  });
});

test("a fingerprint outlives a change of wording and of severity", () => {
  const saying = (description, severities?) =>
    lintContracts([toolWith({ properties: { n: { type: "integer", description } } })], {
      severities,
    })
      .filter(({ rule }) => rule === "prose-only-rule")
      .map(fingerprintOf);
  expect(saying("Up to 5.", { "prose-only-rule": "error" })).toEqual(saying("At most 5."));
  expect(saying("At most 6.")).not.toEqual(saying("At most 5."));
});

test("the findings about a server can be had without reading its tools", () => {
  const tools = Array.from({ length: 41 }, (_, index) => ({ ...open, name: `get_a${index}` }));
  const options = { server: {}, severities: { "oversized-toolset": "info" } };
  const expected = lintContracts(tools, options)
    .filter(({ aboutServer }) => aboutServer)
    .map((finding) => ({ ...finding, tool: "" }));
  expect(expected).toHaveLength(2);
  expect(lintServer({ ...options, toolCount: 41 })).toEqual(expected);
});

test("repeats are grouped, the most severe first", () => {
  const groups = groupFindings(lintContracts([open, { ...open, name: "send_letter" }, open]));
  expect(groups[0].rule).toBe("duplicate-name");
  expect(groups.find(({ rule }) => rule === "missing-output-schema").findings).toHaveLength(3);
});

test.each([
  ["array-without-items", "array-without-items", "warning", ["/inputSchema/properties/labels"]],
  ["root-union", "provider-refusal", "warning", ["/inputSchema/oneOf"]],
  [
    "unresolved-output-ref",
    "unresolved-reference",
    "error",
    ["/outputSchema/properties/shelf/$ref"],
  ],
  ["draft07-declared", "old-dialect", "info", ["/inputSchema/$schema", "/outputSchema/$schema"]],
  ["nullable-enum", "nonstandard-spelling", "warning", ["/outputSchema/properties/stage/nullable"]],
  [
    "regex-python-group",
    "nonstandard-spelling",
    "warning",
    ["/inputSchema/properties/lot/pattern"],
  ],
  ["regex-lookaround", "provider-refusal", "warning", ["/inputSchema/properties/folder/pattern"]],
  ["big-integer", "numeric-identifier", "warning", ["/inputSchema/properties/ticket"]],
  ["name-too-long-with-prefix", "name-too-long", "warning", ["/name"]],
  [
    "property-key-characters",
    "provider-refusal",
    "warning",
    ["/inputSchema/properties/weight<", "/inputSchema/properties/weight>"],
  ],
  ["required-not-declared", "required-not-declared", "error", ["/inputSchema/required/0"]],
])("the field fault %s is reported by %s", (id, rule, severity, pointers) => {
  expect(findingsOf(rule, fieldFault(id).tool)).toMatchObject(
    pointers.map((pointer) => ({ severity, pointer })),
  );
});

test("an undeclared required name gets a suggestion, and an unknown format no warning", () => {
  expect(
    findingsOf("required-not-declared", fieldFault("required-not-declared").tool)[0].message,
  ).toContain('"bed_id"');
  const findings = lintContracts([fieldFault("unknown-format").tool]);
  expect(
    findings.filter(({ pointer, severity }) => /file|offset/.test(pointer) && severity !== "info"),
  ).toEqual([]);
});

describe("malformed contracts", () => {
  test.each([null, 7, [], {}, { name: "a", inputSchema: null }])("%j is an error", (contract) => {
    const findings = lintContracts([contract]);
    expect(findings).toContainEqual(
      expect.objectContaining({ rule: "invalid-contract", severity: "error" }),
    );
    expect(findings.filter(isUnchecked)).toEqual([]);
  });

  test("one that is too deep gets a single error", () => {
    let inputSchema = {};
    for (let depth = 0; depth < 10_000; depth++) inputSchema = { properties: { a: inputSchema } };
    expect(lintContracts([{ name: "deep", inputSchema }])).toMatchObject([
      { rule: "invalid-contract", tool: "deep" },
    ]);
  });

  const NAMES = ["a", "action", "limit", "order_id", "__proto__", "constructor", "type"];
  const SENTENCES = [
    "Required when a is x.",
    "One of: get, delete.",
    "At most 5.",
    "Requires limit.",
    "",
  ];
  const { schema } = fc.letrec((tie) => {
    const child = fc.oneof(
      { depthSize: "small" },
      fc.constantFrom({}, true, false, null, 3),
      tie("schema"),
    );
    const names = fc.uniqueArray(fc.constantFrom(...NAMES), { maxLength: 3 });
    const keywords = {
      type: fc.constantFrom("object", "string", "integer", "array", ["string", "null"], "str", 1),
      description: fc.constantFrom(...SENTENCES, 4),
      properties: fc
        .array(fc.tuple(fc.constantFrom(...NAMES), child), { maxLength: 3 })
        .map(Object.fromEntries),
      required: fc.oneof(names, fc.constant(true)),
      enum: fc.constantFrom(["get", "delete"], ["x", "today"], [], "x"),
      oneOf: fc.array(child, { maxLength: 2 }),
      anyOf: fc.array(child, { maxLength: 2 }),
      items: child,
      $ref: fc.constantFrom("#", "#/properties/a", "shared#/$defs/A", 5),
      default: fc.constantFrom(null, "x"),
      additionalProperties: fc.boolean(),
    };
    return { schema: fc.record(keywords, { requiredKeys: [], noNullPrototype: true }) };
  });

  test("no rule fails on a random one, and fixing it twice is fixing it once", () => {
    const property = fc.property(schema, (inputSchema) => {
      const contracts = [{ name: "manage_user", inputSchema, outputSchema: inputSchema }];
      expect(lintContracts(contracts).filter(isUnchecked)).toEqual([]);
      const { contracts: fixed, sharedTypes } = fixContracts(contracts);
      expect(fixContracts(fixed, { shared: { $defs: sharedTypes } }).fixed).toEqual([]);
    });
    fc.assert(property, seeded(80));
  });
});

describe.runIf(hasCorpus)("on real tools", () => {
  const servers = hasCorpus ? realServers().filter(({ name }) => !name.startsWith("gitlab")) : [];

  test.each(servers)("$name has no error, and every fix clears its finding", ({ tools }) => {
    const before = lintContracts(tools);
    expect(
      before.filter((finding) => finding.severity === "error" || isUnchecked(finding)),
    ).toEqual([]);
    const { contracts, sharedTypes } = fixContracts(tools);
    const after = lintContracts(contracts, { shared: { $defs: sharedTypes } });
    expect(after.filter(({ fix, severity }) => fix || severity === "error")).toEqual([]);
  });
});
