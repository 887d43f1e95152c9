import type { AST } from "@eslint-community/regexpp";
import type { Meter } from "../meter.ts";
import type { CharacterState, LookState, State } from "./program.ts";

/** A bound on the native engine's work on a text of length n: `factor` × (n + 2) ^ `degree`. */
export interface Cost {
  factor: number;
  degree: number;
}

const ONE: Cost = { factor: 1, degree: 0 };
const LINEAR: Cost = { factor: 1, degree: 1 };
export const UNBOUNDED: Cost = { factor: Number.POSITIVE_INFINITY, degree: 0 };
const LONGEST_COUNTED_RANGE = 16;

export function costAt({ factor, degree }: Cost, length: number): number {
  let cost = factor;
  for (let power = 0; power < degree && cost < Number.MAX_VALUE; power++) cost *= length + 2;
  return cost;
}

function product(left: Cost, right: Cost): Cost {
  return { factor: left.factor * right.factor, degree: left.degree + right.degree };
}

function sum(left: Cost, right: Cost): Cost {
  return { factor: left.factor + right.factor, degree: Math.max(left.degree, right.degree) };
}

/** A pattern that does not begin with `^` is tried from every position. */
export function searchCost(pattern: AST.Pattern, fromOnePosition: Cost): Cost {
  const isAnchored = pattern.alternatives.every(({ elements }) => elements[0]?.raw === "^");
  return isAnchored ? fromOnePosition : product(fromOnePosition, LINEAR);
}

/** The cost of trying every path through the pattern, whatever characters it names. */
export function costOfAllPaths({ alternatives }: AST.Pattern): Cost {
  return product(pathsOfAlternatives(alternatives), { factor: sizeOf(alternatives), degree: 0 });
}

function sizeOf(nodes: (AST.Alternative | AST.Element)[]): number {
  return nodes.reduce((total, node) => {
    if (node.type === "Alternative") return total + sizeOf(node.elements);
    if (node.type === "Quantifier") return total + (node.min + 1) * sizeOf([node.element]);
    return total + ("alternatives" in node ? sizeOf(node.alternatives) : 1);
  }, 1);
}

function pathsOfAlternatives(alternatives: AST.Alternative[]): Cost {
  return alternatives.map(({ elements }) => elements.map(pathsOf).reduce(product, ONE)).reduce(sum);
}

function pathsOf(element: AST.Element): Cost {
  if (element.type === "Backreference") return LINEAR;
  if ("alternatives" in element) return pathsOfAlternatives(element.alternatives);
  if (element.type !== "Quantifier") return ONE;

  const { factor, degree } = pathsOf(element.element);
  const range = element.max - element.min + 1;
  const counts = range > LONGEST_COUNTED_RANGE ? LINEAR : { factor: range, degree: 0 };
  if (factor === 1 && degree === 0) return counts;
  if (element.max > LONGEST_COUNTED_RANGE) return UNBOUNDED;
  return product(counts, { factor: factor ** element.max, degree: degree * element.max });
}

/** What a state leads to before the next character is read. */
interface Frontier {
  readers: CharacterState[];
  looks: LookState[];
  size: number;
}

/**
 * The cost of a program in which no text reaches one state by two paths. Backtracking then meets
 * each state at each position at most once. Any other program is unbounded, as far as this knows.
 */
export function costIfUnambiguous(entry: State, meter: Meter): Cost {
  const frontiers = new Map<CharacterState | undefined, Frontier>();
  const pending = new Set<CharacterState | undefined>([undefined]);
  for (const reader of pending) {
    const frontier = frontierOf(reader?.next ?? entry, meter);
    if (frontier === undefined) return UNBOUNDED;
    frontiers.set(reader, frontier);
    for (const next of frontier.readers) pending.add(next);
  }

  const width = widestRace(frontiers, meter);
  const widestFrontier = [...frontiers.values()].reduce(
    (most, { size }) => Math.max(most, size),
    1,
  );
  let cost: Cost = { factor: width * widestFrontier, degree: 1 };
  for (const [reader, { looks }] of frontiers) {
    for (const look of looks) {
      const once = costIfUnambiguous(look.body, meter);
      cost = sum(cost, reader === undefined ? once : product(once, LINEAR));
    }
  }
  return cost;
}

/** Undefined when two paths meet without reading anything. */
function frontierOf(entry: State, meter: Meter): Frontier | undefined {
  const frontier: Frontier = { readers: [], looks: [], size: 0 };
  const seen = new Set<State>();
  const pending = [entry];
  for (let state = pending.pop(); state; state = pending.pop()) {
    meter.spend(4);
    if (state.kind === "accept") continue;
    if (seen.has(state) || state.kind === "backreference") return undefined;
    seen.add(state);
    if (state.kind === "character") frontier.readers.push(state);
    else pending.push(state.next);
    if (state.kind === "choice") pending.push(state.otherwise);
    if (state.kind === "look") frontier.looks.push(state);
  }
  frontier.size = seen.size;
  return frontier;
}

/** How many states can read the same character of one text; infinite if two such paths meet. */
function widestRace(frontiers: Map<CharacterState | undefined, Frontier>, meter: Meter): number {
  const rivals = new Map<CharacterState, Set<CharacterState>>();
  const races: [CharacterState, CharacterState][] = [];
  const addRaces = (lefts: CharacterState[], rights: CharacterState[]): void => {
    meter.spend(4 * lefts.length * rights.length);
    for (const left of lefts) {
      const known = rivals.get(left) ?? new Set();
      rivals.set(left, known);
      for (const right of rights) {
        if (left === right || known.has(right)) continue;
        if (!left.characters.mayOverlap(right.characters)) continue;
        known.add(right);
        races.push([left, right]);
      }
    }
  };

  for (const { readers } of frontiers.values()) addRaces(readers, readers);
  for (const race of races) {
    const [lefts = [], rights = []] = race.map((reader) => frontiers.get(reader)?.readers);
    addRaces(lefts, rights);
    if (lefts.some((reader) => rights.includes(reader))) return Number.POSITIVE_INFINITY;
  }
  return [...rivals.values()].reduce((most, { size }) => Math.max(most, size + 1), 1);
}
