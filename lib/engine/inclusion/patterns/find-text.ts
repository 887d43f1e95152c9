import type { Meter } from "../../schema/meter.ts";
import { SEARCH_LIMITS } from "../limits.ts";
import { found, NONE, unknown } from "../results.ts";
import type { SearchResult } from "../types.ts";
import type { Automaton, State } from "./automaton.ts";
import { alphabetOf } from "./characters.ts";

export interface TextQuery {
  accepted: readonly Automaton[];
  rejected: readonly Automaton[];
  /** In code points. */
  minLength: number;
  maxLength: number;
}

/** "abcdef" reads more like a value than "a" or "" does. */
const READABLE_LENGTH = 6;
const RUNS = ["abcdefghijklmnopqrstuvwxyz", "1234567890", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

const TOO_MANY_STATES = unknown("The patterns on one string combine into too many states.");
const TOO_LONG = unknown("The only strings that would settle it are too long to build.");

/** A short string that some automata accept and others reject, or the proof that none exists. */
export function findText(query: TextQuery, meter: Meter): SearchResult<string> {
  const { minLength, maxLength } = query;
  if (minLength > maxLength) return NONE;
  const product = new Product(query, meter);
  const shortest = findPath(product, minLength, maxLength);
  if (shortest.outcome !== "found") return shortest;

  const readableLength = Math.min(READABLE_LENGTH, maxLength);
  const longer =
    shortest.value.length <= readableLength && minLength <= 1
      ? findPath(product, readableLength, readableLength)
      : NONE;
  return found(product.spell(longer.outcome === "found" ? longer.value : shortest.value));
}

/** The states that all the automata are in after one text. */
interface Joint {
  id: number;
  states: State[];
  isGoal: boolean;
  /** The joints one character away, each with the most readable character that leads there. */
  moves?: Map<Joint, number>;
}

class Product {
  readonly start: Joint;
  private readonly joints = new Map<string, Joint>();
  private readonly alphabet: number[];
  private readonly acceptedCount: number;

  constructor(
    { accepted, rejected }: TextQuery,
    private readonly meter: Meter,
  ) {
    const automata = [...accepted, ...rejected];
    const all = automata.flatMap((automaton) => automaton.sets);
    const sets = [...new Map(all.map((set) => [set.join(), set])).values()];
    meter.spend(100 + 2 * all.flat().length + ((sets.length * sets.flat().length) >> 1));
    this.alphabet = alphabetOf(sets);
    this.acceptedCount = accepted.length;
    this.start = this.jointOf(automata.map(({ start }) => start));
  }

  get isTooLarge(): boolean {
    return this.joints.size > SEARCH_LIMITS.automatonStates;
  }

  movesOf(joint: Joint): Map<Joint, number> {
    if (!joint.moves) {
      this.meter.spend(this.alphabet.length * (1 + joint.states.length));
      joint.moves = new Map();
      for (const codePoint of this.alphabet) {
        const target = this.step(joint, codePoint);
        if (target && !joint.moves.has(target)) joint.moves.set(target, codePoint);
      }
    }
    this.meter.spend(1 + joint.moves.size);
    return joint.moves;
  }

  /** Where the path leaves a choice it counts on, as in "ABC-123", and does not repeat itself. */
  spell(path: Joint[]): string {
    this.meter.spend(path.length);
    const letters: string[] = [];
    const used = RUNS.map(() => 0);
    for (let index = 1; index < path.length; index++) {
      const [from, to] = [path[index - 1] as Joint, path[index] as Joint];
      const plain = String.fromCodePoint(from.moves?.get(to) as number);
      const run = RUNS.findIndex((characters) => characters.includes(plain));
      const following = RUNS[run]?.[used[run] as number];
      const fits = following !== undefined && this.step(from, following.charCodeAt(0)) === to;
      if (fits) used[run] = (used[run] as number) + 1;
      letters.push(fits ? following : plain);
    }
    return letters.join("");
  }

  private step(joint: Joint, codePoint: number): Joint | undefined {
    const states: State[] = [];
    for (const state of joint.states) {
      const next = state.next(codePoint);
      if (next.isSettled && !this.isAsWanted(next, states.length)) return undefined;
      states.push(next);
    }
    return this.jointOf(states);
  }

  private isAsWanted(state: State, index: number): boolean {
    return state.accepts === index < this.acceptedCount;
  }

  private jointOf(states: State[]): Joint {
    let key = "";
    for (const state of states) key += `${state.id},`;
    const known = this.joints.get(key);
    if (known) return known;
    this.meter.spend(30);
    const isGoal = states.every((state, index) => this.isAsWanted(state, index));
    const joint = { id: this.joints.size, states, isGoal, moves: undefined };
    this.joints.set(key, joint);
    return joint;
  }
}

/** The joints that texts of one length reach, each with the joint that it was reached from. */
type Layer = Map<Joint, Joint | undefined>;

/** The shortest path to a goal within the lengths, from the start joint on. */
function findPath(product: Product, minLength: number, maxLength: number): SearchResult<Joint[]> {
  const layerAt = layersUpTo(product, minLength);
  if (!layerAt) return TOO_MANY_STATES;

  // Past the minimum, a joint is of interest only the first time that it is reached.
  const later: Layer[] = [];
  let layer = layerAt(minLength);
  const visited = new Set(layer.keys());
  for (let length = minLength; layer.size > 0; length++) {
    const goal = [...layer.keys()].find((joint) => joint.isGoal);
    if (goal) {
      if (length > SEARCH_LIMITS.stringLength) return TOO_LONG;
      return found(traceBack(goal, length, (at) => later[at - minLength - 1] ?? layerAt(at)));
    }
    if (length === maxLength) break;
    const next = nextLayer(product, layer, visited);
    if (!next) return TOO_MANY_STATES;
    for (const joint of next.keys()) visited.add(joint);
    later.push(next);
    layer = next;
  }
  return NONE;
}

/** Layers repeat sooner or later, so a minimum of a million costs no more than one period. */
function layersUpTo(product: Product, length: number): ((length: number) => Layer) | undefined {
  const layers: Layer[] = [new Map([[product.start, undefined]])];
  const firstSeen = new Map<string, number>();
  let period = 0;
  while (layers.length <= length && period === 0) {
    const layer = nextLayer(product, layers.at(-1) as Layer);
    if (!layer) return undefined;
    const key = Int32Array.from(layer.keys(), ({ id }) => id)
      .sort()
      .join();
    period = layers.length - (firstSeen.get(key) ?? layers.length);
    firstSeen.set(key, layers.length);
    layers.push(layer);
  }
  const repeatsFrom = layers.length - period;
  return (at) => (layers[at] ?? layers[repeatsFrom + ((at - repeatsFrom) % period)]) as Layer;
}

function nextLayer(product: Product, layer: Layer, skipped?: Set<Joint>): Layer | undefined {
  const next: Layer = new Map();
  for (const joint of layer.keys()) {
    if (product.isTooLarge) return undefined;
    for (const target of product.movesOf(joint).keys()) {
      if (!next.has(target) && !skipped?.has(target)) next.set(target, joint);
    }
  }
  return next;
}

function traceBack(goal: Joint, length: number, layerAt: (length: number) => Layer): Joint[] {
  const path = [goal];
  for (let at = length; at > 0; at--) path.push(layerAt(at).get(path.at(-1) as Joint) as Joint);
  return path.reverse();
}
