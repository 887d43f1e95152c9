import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMATS } from "../../schema/formats.ts";
import { seeded } from "../../validate/testing/random.ts";
import { boundsOfFormat } from "./format-bounds.ts";

const SEEDS = [
  ...[...FORMATS.values()].flatMap(({ samples }) => samples),
  ...["1900-02-28", "2000-02-29", "2023-04-30", "23:59:60Z", "1998-12-31t15:59:60.1-08:00"],
  ...["P2W", "P1DT2S", '"a\\"b"@[192.0.2.1]', "a@[IPv6:::1]", "é@é.example", "example.com."],
  ...["::ffff:192.0.2.1", "1:2:3:4:5:6:7::", "1::3:4:5:6:1.2.3.4", "1:2:3:4:5:6:1.2.3.4"],
  ...["ftp://u:p@[::1]:21/a?b#c", "//[v1.a]/é%2f", "a/b:c", "{+a.b:12,c*}", "/a~0/~1"],
  `${"a".repeat(63)}.`.repeat(3) + "a".repeat(61),
  `a@${`${"a".repeat(63)}.`.repeat(3)}${"a".repeat(61)}`,
];
const PIECES = [...`0123456789afgzAFTZPWv:./-+_@%#?[]{}"'\\~*, \n\x7fé😀`, "", "", "", "::", "%2"];

/** Valid strings of every format with a few characters changed, which lands on both sides. */
const nearMisses = fc
  .tuple(
    fc.constantFrom(...SEEDS),
    fc.array(fc.tuple(fc.nat(999), fc.nat(1), fc.constantFrom(...PIECES)), { maxLength: 3 }),
  )
  .map(([seed, edits]) =>
    edits
      .reduce(
        (letters, [at, removed, piece]) =>
          letters.toSpliced(at % (letters.length + 1), removed, piece),
        [...seed],
      )
      .join(""),
  );
const texts = [...SEEDS, ...fc.sample(nearMisses, seeded(20_000))];

test.each([...FORMATS.values()])(
  "the bounds of $name enclose what the validator accepts",
  (format) => {
    const { maxLength, within, ...sources } = boundsOfFormat(format.name);
    const [typical, lower, upper] = [sources.typical, sources.lower, sources.upper].map(
      (source) => new RegExp(source, "u"),
    );
    const isInUpper = (text) =>
      upper.test(text) &&
      [...text].length <= maxLength &&
      within.every((name) => FORMATS.get(name).test(text));
    const isMisplaced = (text) => (format.test(text) ? !isInUpper(text) : lower.test(text));

    expect(texts.filter(isMisplaced).slice(0, 5)).toEqual([]);
    expect(texts.some((text) => typical.test(text) && format.test(text))).toBe(true);
  },
);
