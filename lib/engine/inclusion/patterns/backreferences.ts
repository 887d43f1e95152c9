import { type AST, visitRegExpAST } from "@eslint-community/regexpp";
import { charactersOf, mostReadableOf } from "./characters.ts";

/** Texts that a part of a pattern matches, and whether they are all of them. */
interface Texts {
  texts: string[];
  isComplete: boolean;
}

/** Each case is a copy of the pattern, so there can be only a few. */
const MOST_CASES = 64;
const LONGEST_PATTERN = 300;
const MOST_REFERENCES = 8;
const EXTRA_REPEATS = 24;

/** Whether a reference always repeats this very group, which has matched once by then. */
export function followsItsGroup(reference: AST.Backreference): boolean {
  if (reference.ambiguous) return false;
  const { parent: sequence, end } = reference.resolved;
  return (
    sequence.type === "Alternative" &&
    sequence.parent.type === "Pattern" &&
    end <= reference.start &&
    reference.end <= sequence.end
  );
}

/**
 * The pattern without backreferences: one case for each text of the groups that they repeat, as
 * `(['"])a\1` is `'a'|"a"`. It matches only what the pattern does, and all of that if complete.
 */
export function withoutBackreferences(
  pattern: AST.Pattern,
): { source: string; isComplete: boolean } | undefined {
  if (pattern.raw.length > LONGEST_PATTERN) return undefined;
  const references: AST.Backreference[] = [];
  visitRegExpAST(pattern, { onBackreferenceEnter: (reference) => references.push(reference) });
  if (references.length === 0 || references.length > MOST_REFERENCES) return undefined;
  if (!references.every(followsItsGroup)) return undefined;

  const groups = [...new Set(references.map(({ resolved }) => resolved as AST.CapturingGroup))];
  // A group is replaced whole, so a reference inside one could not be replaced too.
  const isInGroup = ({ start }: AST.Backreference): boolean =>
    groups.some((group) => group.start < start && start < group.end);
  if (references.some(isInGroup)) return undefined;

  let cases: Map<AST.Node, string>[] = [new Map()];
  let isComplete = true;
  for (const group of groups) {
    const options = textsOf(group);
    const places = [group, ...group.references];
    const extended = cases.flatMap((chosen) =>
      options.texts.map((text) => new Map([...chosen, ...places.map((at) => [at, text] as const)])),
    );
    isComplete &&= options.isComplete && extended.length <= MOST_CASES;
    cases = extended.slice(0, MOST_CASES);
  }
  if (cases.length === 0) return undefined;
  return { source: cases.map((chosen) => respelt(pattern, chosen)).join("|"), isComplete };
}

function respelt(pattern: AST.Pattern, replacements: ReadonlyMap<AST.Node, string>): string {
  let source = pattern.raw;
  for (const [{ start, end }, text] of [...replacements].sort(([a], [b]) => b.start - a.start)) {
    const escaped = Array.from(text, (letter) => `\\u{${letter.codePointAt(0)?.toString(16)}}`);
    source = `${source.slice(0, start)}(?:${escaped.join("")})${source.slice(end)}`;
  }
  // A name may not be declared once in every case, and nothing refers to it any more.
  return source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|(\(\?<[^=!][^>]*>)/gs, (token, name) =>
    name ? "(?:" : token,
  );
}

function textsOf(element: AST.Element): Texts {
  switch (element.type) {
    case "Group":
    case "CapturingGroup":
      return either(element.alternatives.map(({ elements }) => sequence(elements.map(textsOf))));
    case "Quantifier":
      return repeated(element);
    case "Assertion":
    case "Backreference":
      return { texts: [], isComplete: false };
    default: {
      const set = charactersOf(element);
      const size = set.reduce((sum, [first, last]) => sum + last - first + 1, 0);
      const points =
        size > MOST_CASES
          ? [mostReadableOf(set)]
          : set.flatMap(([first, last]) =>
              Array.from({ length: last - first + 1 }, (_, i) => first + i),
            );
      const texts = points.map((point) => String.fromCodePoint(point));
      // Two lone surrogates side by side would read as one character.
      const wellFormed = texts.filter((text) => text.isWellFormed());
      return { texts: wellFormed, isComplete: wellFormed.length === size };
    }
  }
}

/** Where there are too many, one text of each length is of more use than many of the shortest. */
function repeated({ element, min, max }: AST.Quantifier): Texts {
  if (min > MOST_CASES) return { texts: [], isComplete: false };
  const once = textsOf(element);
  const counts = Array.from({ length: Math.min(max - min, EXTRA_REPEATS) + 1 }, (_, i) => min + i);
  if (max - min <= EXTRA_REPEATS && once.texts.length ** max <= MOST_CASES) {
    return either(counts.map((count) => sequence(Array<Texts>(count).fill(once))));
  }
  const unit = once.texts.find((text) => /^[a-z]/.test(text)) ?? once.texts[0];
  const texts = unit === undefined ? [] : counts.map((count) => unit.repeat(count));
  return capped(texts, false);
}

function either(options: Texts[]): Texts {
  const isComplete = options.every((option) => option.isComplete);
  return capped(
    options.flatMap(({ texts }) => texts),
    isComplete,
  );
}

function sequence(parts: Texts[]): Texts {
  return parts.reduce(
    (before, part) =>
      capped(
        before.texts.flatMap((start) => part.texts.map((text) => start + text)),
        before.isComplete && part.isComplete,
      ),
    { texts: [""], isComplete: true },
  );
}

function capped(texts: string[], isComplete: boolean): Texts {
  const kept = texts.filter(({ length }) => length <= MOST_CASES).slice(0, MOST_CASES);
  return { texts: kept, isComplete: isComplete && kept.length === texts.length };
}
