import fc from "fast-check";
import { expect, test } from "vitest";
import { Meter } from "../../schema/meter.ts";
import { seeded } from "../../validate/testing/random.ts";
import { listsOf } from "../testing/families.ts";
import { automatonOfPattern } from "./automaton.ts";

const TEXTS = listsOf(["a", "b", "\n", "😀"], 4).map((letters) => letters.join(""));
const ATOMS = String.raw`a b a b . [^a] \w \W \s \S \p{L} \P{Ll} [a😀]`.split(" ");

const ANCHORS = String.raw`^ $ \b \B`.split(" ");

function patternOf(depth, openers) {
  if (depth === 0) return fc.constantFrom(...ATOMS);
  const inner = patternOf(depth - 1, openers);
  const element = fc.oneof(
    inner,
    fc.constantFrom(...ANCHORS),
    fc.tuple(inner, inner).map(([left, right]) => `(?:${left}|${right})`),
    fc
      .tuple(inner, fc.constantFrom("*", "+", "?", "{2}", "{0,2}", "+?"))
      .map(([it, times]) => `(?:${it})${times}`),
    fc.tuple(fc.constantFrom(...openers), inner).map(([opener, it]) => `${opener}${it})`),
  );
  return fc.array(element, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(""));
}

function acceptedBy(source, bound) {
  const { start } = automatonOfPattern(source, bound, new Meter(Number.POSITIVE_INFINITY));
  const run = (text) =>
    [...text].reduce((state, letter) => state.next(letter.codePointAt(0)), start);
  return TEXTS.filter((text) => run(text).accepts);
}

/** The prefix keeps the native engine from starting a match inside a surrogate pair. */
function matchedBy(source) {
  const native = new RegExp(`^[^]*?(?:${source})`, "u");
  return TEXTS.filter((text) => native.test(text));
}

test("an automaton matches exactly what its pattern does, lookaheads and word boundaries too", () => {
  const isExact = (source) => {
    expect(acceptedBy(source, "upper")).toEqual(matchedBy(source));
    expect(acceptedBy(source, "lower")).toEqual(matchedBy(source));
  };
  fc.assert(fc.property(patternOf(2, ["(?=", "(?!", "("]), isExact), seeded(150));
});

test("with backreferences and nested lookbehinds, the two bounds enclose the pattern", () => {
  const part = patternOf(1, ["(?=", "(?!", "(?<=", "(?<!"]);
  const sources = fc
    .tuple(
      fc.constantFrom(
        ...String.raw`^(X)Y\1$ (X)\1Y (X)?Y\1 (X)(?!\1)Y (X)(Y)\2\1 (X)Y(?<!\1) (X)|Y\1 \1(X)Y
        (?:(X)\1Y)+ ^(?<n>X)\k<n>+Y (?=(X))\1Y (?<=X)Y (?<!X)Y (X)(?:Y|\1)*$`.split(/\s+/),
      ),
      part,
      part,
    )
    .map(([shape, x, y]) => shape.replace(/[XY]/g, (slot) => (slot === "X" ? x : y)));
  const encloses = (source) => {
    const [upper, matched] = [new Set(acceptedBy(source, "upper")), new Set(matchedBy(source))];
    expect(acceptedBy(source, "lower").filter((text) => !matched.has(text))).toEqual([]);
    expect([...matched].filter((text) => !upper.has(text))).toEqual([]);
  };
  fc.assert(fc.property(sources, encloses), seeded(150));
});
