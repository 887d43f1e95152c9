import { expect, test } from "vitest";
import { describeLimit, itAtLength } from "../../testing/limits.ts";
import { costlyWidening, fields, stepsOf, times } from "../inclusion/testing/builders.ts";
import { interpretSchema } from "../validate/interpret.ts";
import { closed, diffInputs, object, tagged, text } from "./testing/tools.ts";

const upTo = (maximum) => ({ type: "integer", maximum });
const narrowed = (schemaOf) => [schemaOf(upTo(100)), schemaOf(upTo(50))];

/** How many changes there are of each severity and id. */
function tally({ changes }) {
  const counts = {};
  for (const { severity, id } of changes) {
    counts[`${severity} ${id}`] = (counts[`${severity} ${id}`] ?? 0) + 1;
  }
  return counts;
}

describeLimit("Diffs / The proof for one schema", () => {
  test("a proof of just under 1,500,000 steps is made, and one of just over is unknown", () => {
    const [within, past] = [costlyWidening(28), costlyWidening(31)];
    expect(stepsOf(within)).toBeGreaterThan(1_350_000);
    expect(stepsOf(past)).toBeLessThan(1_650_000);
    expect(diffInputs(...within).verdict).toBe("safe");
    expect(diffInputs(...past).verdict).toBe("unknown");
  });
});

describeLimit("Diffs / Judging its edits one by one", () => {
  test("an edit of just under 300,000 steps is judged, and one of just over is unknown", () => {
    const beside = (repeats) => {
      const pair = [`^a{0,${repeats}}$`, "^a*$"].map((pattern) => ({ ...text, pattern }));
      const versions = [
        object({ a: pair[0] }),
        object({ a: pair[1], b: text }, { required: ["b"] }),
      ];
      const { changes } = diffInputs(...versions);
      return { steps: stepsOf(pair), ...changes.find(({ id }) => id === "pattern-changed") };
    };
    const [within, past] = [beside(5_700), beside(6_500)];
    expect([within.severity, past.severity]).toEqual(["safe", "unknown"]);
    expect(within.steps).toBeGreaterThan(270_000);
    expect(past.steps).toBeLessThan(330_000);
  });

  test("thousands of plain edits are judged, and those past 1,500,000 steps are unknown", () => {
    const diff = diffInputs(...narrowed((field) => object(fields(5_000, () => field))));
    const counts = tally(diff);
    expect(diff.verdict).toBe("breaking");
    expect(counts["breaking bound-changed"]).toBeGreaterThan(4_000);
    expect(counts["breaking bound-changed"] + counts["unknown bound-changed"]).toBe(5_000);
    expect(diff.changes.at(-1).message).toContain("too many edits");
  });

  const COUNT = 150;
  const names = times(COUNT, (index) => `f${index}`);
  const when = (index, then) => ({ if: { properties: { kind: { const: index } } }, then });
  test.each([
    [
      "required fields",
      (field) =>
        closed(
          fields(COUNT, () => field),
          { required: names },
        ),
    ],
    [
      "fields of nested items",
      (field) => {
        const rows = fields(COUNT, () => object({ id: text, field }, { required: ["id"] }));
        return object({ list: { type: "array", items: object(rows) } });
      },
    ],
    ["branches", (field) => ({ oneOf: names.map((name) => tagged(name, { field })) })],
    [
      "consequences",
      (field) => ({
        required: ["kind"],
        allOf: times(COUNT, (index) => when(index, { properties: { field } })),
      }),
    ],
    [
      "definitions that refer back to the root",
      (field) =>
        object(
          fields(COUNT, (index) => ({ $ref: `#/$defs/f${index}` })),
          { $defs: fields(COUNT, () => object({ field, next: { $ref: "#" } })) },
        ),
    ],
  ])("narrowing 150 %s gives each a true witness of its own", (_, schemaOf) => {
    const versions = narrowed(schemaOf);
    const diff = diffInputs(...versions);
    expect(tally(diff)).toEqual({ "breaking bound-changed": COUNT });
    const [before, after] = versions.map((schema) => interpretSchema(schema));
    const isTrue = ({ witness }) => before(witness).valid && !after(witness).valid;
    expect(diff.changes.filter((change) => !isTrue(change))).toEqual([]);
    expect(new Set(diff.changes.map(({ witness }) => JSON.stringify(witness))).size).toBe(COUNT);
  });
});

describeLimit("Diffs / Places compared in one schema", () => {
  const NOT_COMPARED = { "unknown schema-changed": 1 };
  const described = (last, others, rest) =>
    ["A.", "B."].map((description) => object({ ...others, last: last(description) }, rest));

  itAtLength("an edit at the 30,000th is found, and one at the next is unknown", () => {
    const editedAt = (place) =>
      tally(
        diffInputs(
          ...described(
            (description) => ({ description }),
            fields(place - 2, () => true),
          ),
        ),
      );
    expect(editedAt(30_000)).toEqual({ "review description-changed": 1 });
    expect(editedAt(30_001)).toMatchObject(NOT_COMPARED);
  });

  test("references may lead into them 300,000 times, and no more", () => {
    const usedBy = (uses) => {
      const $defs = { Row: object(fields(999, () => true)) };
      const rows = fields(uses, () => ({ $ref: "#/$defs/Row" }));
      return tally(diffInputs(...described((description) => ({ description }), rows, { $defs })));
    };
    expect(usedBy(299)).toEqual({ "review description-changed": 1 });
    expect(usedBy(301)).toMatchObject(NOT_COMPARED);
  });
});

describeLimit("Diffs / Removed times added fields or branches, for pairing", () => {
  test("100,000 combinations are searched for renames, and more are not", () => {
    const before = object({ ...fields(249, () => ({ type: "integer" }), "old"), user_id: text });
    const withAdded = (count) =>
      tally(
        diffInputs(before, object({ ...fields(count - 1, () => text, "fresh"), userId: text })),
      );
    expect(withAdded(400)).toEqual({
      "breaking parameter-renamed": 1,
      "breaking parameter-removed": 249,
      "safe parameter-added": 399,
    });
    expect(withAdded(401)).toEqual({
      "breaking parameter-removed": 250,
      "safe parameter-added": 401,
    });
  });

  test("rules are paired by their conditions, however many there are", () => {
    const allOf = times(400, (index) => ({
      if: { required: [`f${index}`] },
      then: { required: ["a"] },
    }));
    const diff = diffInputs({ allOf }, { allOf: allOf.toReversed() });
    expect(tally(diff)).toEqual({ "safe schema-respelled": 1 });
  });
});

describeLimit("Diffs / Breaks that each get a witness that shows no other", () => {
  test("8 are shown alone, and 9 each still have a witness", () => {
    const violationsOf = (count) => {
      const properties = fields(count, () => text);
      const after = object(properties, { required: Object.keys(properties) });
      const { changes } = diffInputs(object(properties), after);
      return changes.map(({ witness }) => interpretSchema(after)(witness).violations.length);
    };
    expect(violationsOf(8)).toEqual(times(8, () => 1));
    expect(violationsOf(9)).toEqual(times(9, () => 9));
  });
});
