import { expect, test } from "vitest";
import { describeLimit } from "../../testing/limits.ts";
import { onlyRules } from "./catalogue.ts";
import { fixContracts } from "./fix-all.ts";
import { lintContracts } from "./lint.ts";
import { findingsOf, toolWith } from "./testing/findings.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const fixesFor = (schema) =>
  findingsOf("prose-only-rule", toolWith({ properties: { size: schema } })).flatMap(({ fix }) =>
    fix.edits.map(({ value }) => value),
  );

describeLimit("Lint and selection tests / Text that is read for rules", () => {
  const endingAt = (length, ending) =>
    `${"".padEnd(length - ending.length - 2, "Words. ")}. ${ending}`;
  const boundsIn = (description) => fixesFor({ type: "integer", description });

  test("a rule that ends at character 20,000 is read, whatever follows", () => {
    expect(boundsIn(endingAt(20_000, "At most 500."))).toEqual([500]);
    expect(boundsIn(`${endingAt(20_000, "At most 500.")} At least 3.`)).toEqual([500]);
  });

  test.each([20_001, 20_002, 20_003])(
    "one that ends at %i is not read, nor is half of it",
    (end) => {
      expect(boundsIn(endingAt(end, "At most 500."))).toEqual([]);
    },
  );

  test("a list of choices that crosses the limit is not taken for a shorter one", () => {
    const list = "One of:\n- red: warm.\n- blue: cold.\n- grey: neither.";
    const choicesAt = (end) => fixesFor({ type: "string", description: endingAt(end, list) });
    expect(choicesAt(20_000)).toEqual([["red", "blue", "grey"]]);
    expect(choicesAt(20_005)).toEqual([]);
  });

  test("a sentence of 600 characters is read, and only the one of 601 is passed over", () => {
    const sentenceOf = (length) => `${"".padEnd(length - 14, "size")}, at most 500.`;
    expect(boundsIn(sentenceOf(600))).toEqual([500]);
    expect(boundsIn(`${sentenceOf(601)} At least 3.`)).toEqual([3]);
  });
});

describeLimit("Lint and selection tests / Searches for payloads, in one tool", () => {
  const lint = (tool) => lintContracts([tool], { severities: onlyRules(["prose-only-rule"]) });
  const field = { type: "string", description: "At most 5 characters." };
  const withFields = (count) => {
    const properties = Object.fromEntries(times(count, (index) => [`f${index}`, field]));
    return toolWith({ properties, required: Object.keys(properties) });
  };
  const UNFINISHED = "could not check all of the tool: its schemas take too many steps";

  test("a tool that needs nearly all of the steps gets every finding", () => {
    expect(lint(withFields(135)).filter(({ witness }) => witness)).toHaveLength(135);
  });

  test("one that needs more keeps what was found, and is told that the rule stopped", () => {
    const findings = lint(withFields(175));
    expect(findings[0].witness).toBeDefined();
    expect(findings.at(-1).message).toContain(UNFINISHED);
  });

  test("one search that runs out of its own steps is reported too", () => {
    const grid = (minItems) => ({
      type: "array",
      minItems,
      uniqueItems: true,
      items: { type: "integer" },
    });
    const lintWith = (count) =>
      lint(toolWith({ properties: { field, grid: grid(count) }, required: ["grid"] }));
    expect(lintWith(1000)).toMatchObject([{ witness: {} }]);
    expect(lintWith(3000)).toMatchObject([{ message: expect.stringContaining(UNFINISHED) }]);
  });
});

describeLimit("Lint and selection tests / Tools among which lint ranks prompts", () => {
  const among = (count) => [
    toolWith({}, { name: "list_orders", prompts: [{ text: "Download the tax invoice" }] }),
    toolWith({}, { name: "download_invoice", description: "Downloads a tax invoice." }),
    ...times(count - 2, (index) => toolWith({}, { name: `read_gauge_${index}` })),
  ];

  test("a prompt is ranked among 300 tools, and not among 301", () => {
    expect(findingsOf("overfit-wording", among(300))).toMatchObject([{ pointer: "/prompts/0" }]);
    expect(findingsOf("overfit-wording", among(301))).toEqual([]);
  });
});

describeLimit("Lint and selection tests / Operations that a fix splits", () => {
  const withOperations = (count) =>
    toolWith(
      { properties: { action: { enum: times(count, (index) => `get_part${index}`) } } },
      { name: "manage_engine" },
    );

  test("12 operations become 12 tools, and 13 are reported with no fix", () => {
    const { contracts } = fixContracts([withOperations(12)]);
    expect(contracts.map(({ name }) => name)).toEqual(
      times(12, (index) => `get_engine_part${index}`),
    );
    const [finding] = findingsOf("god-tool", withOperations(13));
    expect(finding.message).toContain("13 operations");
    expect(finding.fix).toBeUndefined();
  });
});
