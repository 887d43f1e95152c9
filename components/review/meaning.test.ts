import { expect, test } from "vitest";
import { worstVerdict } from "@/lib/engine/diff/types";
import { headlineOf, meaningsOf, reachOf } from "./meaning";

function item(kind, name, changes, action = "changed") {
  const verdict = worstVerdict(changes.map(({ severity }) => severity));
  return {
    key: `${kind}:${name}`,
    kind,
    name,
    action,
    verdict,
    changes,
    changeCount: changes.length,
  };
}

function change(severity, message, rest = {}) {
  return { id: "bound-changed", severity, message, pointer: "/maximum", ...rest };
}

const inAmount = { sharedType: { name: "Amount", pointer: "/maximum" } };

test("an edit to a shared type is one sentence, with the tools that it breaks first", () => {
  const [meaning, ...others] = meaningsOf([
    item("tool", "read", [change("safe", "The total is lower.", inAmount)], "affected"),
    item("type", "Money", [change("breaking", "Money is lower.", inAmount)], "affected"),
    item("type", "Amount", [change("breaking", "Amount is lower.")]),
    item("tool", "pay", [change("breaking", "The sum is lower.", inAmount)], "affected"),
  ]);
  expect(others).toEqual([]);
  expect(meaning.sentence).toBe("Amount is lower.");
  expect(meaning.effects.map((effect) => effect.item.name)).toEqual(["pay", "read"]);
  expect(reachOf(meaning)).toBe("Breaks 1 of 2 tools");
});

test("different edits keep their own rows, worst first", () => {
  const meanings = meaningsOf([
    item("tool", "a", [change("safe", "Higher."), change("unknown", "Unclear.")]),
    item("tool", "b", [change("breaking", "Lower.")]),
  ]);
  expect(meanings.map(({ sentence }) => sentence)).toEqual(["Lower.", "Unclear.", "Higher."]);
});

test("new tools are one row", () => {
  const items = ["a", "b"].map((name) =>
    item("tool", name, [change("safe", `${name} is new.`)], "added"),
  );
  expect(meaningsOf(items).map((meaning) => [meaning.sentence, reachOf(meaning)])).toEqual([
    ["2 tools are added.", "a and b"],
  ]);
});

test("the headline says that callers are unaffected only when every tool is merely respelled", () => {
  const respelled = item("tool", "a", [change("safe", "Respelled.", { id: "schema-respelled" })]);
  const widened = item("tool", "b", [change("safe", "Higher.")]);
  expect(headlineOf("safe", [respelled])).toBe(
    "Proved the same for 1 tool: callers are unaffected.",
  );
  expect(headlineOf("safe", [respelled, widened])).toBe("Proved safe for today's callers.");
});
