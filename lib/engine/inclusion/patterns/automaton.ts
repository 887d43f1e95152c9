import type { Meter } from "../../schema/meter.ts";
import { type CharacterSet, hasCharacter } from "./characters.ts";
import { type Bound, graphOf, type PatternGraph, type Position } from "./graph.ts";

/** A deterministic automaton over code points, whose states are made as they are visited. */
export interface Automaton {
  start: State;
  /** Characters that none of these tell apart lead to the same state. */
  sets: readonly CharacterSet[];
}

export interface State {
  id: number;
  accepts: boolean;
  /** No further text changes `accepts`. */
  isSettled: boolean;
  next(codePoint: number): State;
}

/** A Unicode property such as `\p{L}` is read by trying every character. */
const STEPS_PER_PROPERTY = 30_000;

const REJECTED: State = { id: 0, accepts: false, isSettled: true, next: () => REJECTED };
const ACCEPTED: State = { id: 1, accepts: true, isSettled: true, next: () => ACCEPTED };

function createState(id: number, accepts: boolean, step: State["next"]): State {
  const targets = new Map<number, State>();
  const next = (codePoint: number): State => {
    const target = targets.get(codePoint) ?? step(codePoint);
    targets.set(codePoint, target);
    return target;
  };
  return { id, accepts, isSettled: false, next };
}

/** Accepts exactly the given strings. */
export function automatonOfWords(words: readonly string[], meter: Meter): Automaton {
  let nextId = ACCEPTED.id + 1;
  const stateOf = (remaining: number[][], offset: number): State => {
    if (remaining.length === 0) return REJECTED;
    const accepts = remaining.some((word) => word.length === offset);
    return createState(nextId++, accepts, (codePoint) => {
      meter.spend(remaining.length >> 3);
      return stateOf(
        remaining.filter((word) => word[offset] === codePoint),
        offset + 1,
      );
    });
  };
  const spelt = words.map((word) => Array.from(word, (letter) => letter.codePointAt(0) ?? 0));
  const sets = [...new Set(spelt.flat())].map((point): CharacterSet => [[point, point]]);
  return { start: stateOf(spelt, 0), sets };
}

export function automatonOfPattern(source: string, bound: Bound, meter: Meter): Automaton {
  const properties = new Set(source.match(/\\p\{[^}]*\}/gi));
  meter.spend(STEPS_PER_PROPERTY * properties.size);
  const graph = graphOf(source, bound);
  meter.spend(graph.size + source.length);
  return { start: new Derivatives(meter).startOf(graph), sets: graph.sets };
}

/** What the rest of the text must match. Lookaheads are what call for `all` and `not`. */
type Demand = { id: number } & (
  | { kind: "at"; position: Position }
  | { kind: "any" | "all"; members: Demand[] }
  | { kind: "not"; member: Demand }
);

const NOTHING: Demand = { id: 0, kind: "any", members: [] };
const ANYTHING: Demand = { id: 1, kind: "all", members: [] };
const END_OF_TEXT = -1;

/** The next character, and what is known of the text before it. */
interface Reading {
  codePoint: number;
  isAtStart: boolean;
  lookbehinds: readonly boolean[];
}

/** Brzozowski's construction: a state is what the pattern still demands after the text so far. */
class Derivatives {
  private readonly demands = new Map<Position | string, Demand>();
  private readonly states = new Map<string, State>();

  constructor(private readonly meter: Meter) {}

  startOf(graph: PatternGraph): State {
    const trackers = graph.lookbehinds.map((position) => this.at(position));
    return this.stateOf(this.at(graph.start), trackers, true);
  }

  private stateOf(demand: Demand, trackers: Demand[], isAtStart: boolean): State {
    if (demand === NOTHING) return REJECTED;
    if (demand === ANYTHING) return ACCEPTED;
    const key = [isAtStart, demand.id, ...trackers.map(({ id }) => id)].join();
    const known = this.states.get(key);
    if (known) return known;

    const ending: Reading = { codePoint: END_OF_TEXT, isAtStart, lookbehinds: [] };
    const lookbehinds = trackers.map((tracker) => this.derive(tracker, ending) === ANYTHING);
    const accepts = this.derive(demand, { ...ending, lookbehinds }) === ANYTHING;
    const state = createState(ACCEPTED.id + 1 + this.states.size, accepts, (codePoint) => {
      const reading = { codePoint, isAtStart, lookbehinds };
      const moved = trackers.map((tracker) => this.derive(tracker, reading));
      return this.stateOf(this.derive(demand, reading), moved, false);
    });
    this.states.set(key, state);
    return state;
  }

  private derive(demand: Demand, reading: Reading): Demand {
    if (demand.kind === "at") return this.advance([demand.position], reading, new Set());
    if (demand.kind === "not") return this.not(this.derive(demand.member, reading));
    const positions: Position[] = [];
    const members: Demand[] = [];
    for (const member of demand.members) {
      // Alternatives advance together, so that what they share is walked once.
      if (demand.kind === "any" && member.kind === "at") positions.push(member.position);
      else members.push(this.derive(member, reading));
    }
    if (positions.length > 0) members.push(this.advance(positions, reading, new Set()));
    return this.combine(demand.kind, members);
  }

  /** Follows every path that reads nothing, then reads one character. */
  private advance(pending: Position[], reading: Reading, visited: Set<Position>): Demand {
    const reached: Demand[] = [];
    for (let position = pending.pop(); position; position = pending.pop()) {
      if (visited.has(position)) continue;
      visited.add(position);
      this.meter.spend(1);
      if (position.kind === "match") return ANYTHING;
      if (position.kind === "choice") {
        pending.push(...position.options);
      } else if (position.kind === "character") {
        if (hasCharacter(position.set, reading.codePoint)) reached.push(this.at(position.next));
      } else if (position.kind === "ahead") {
        const body = this.advance([position.body], reading, new Set());
        const rest = this.advance([position.next], reading, new Set(visited));
        reached.push(this.combine("all", [position.negate ? this.not(body) : body, rest]));
      } else if (holdsHere(position, reading)) {
        pending.push(position.next);
      }
    }
    return this.combine("any", reached);
  }

  private at(position: Position): Demand {
    if (position.kind === "match") return ANYTHING;
    return this.intern(position, (id) => ({ id, kind: "at", position }));
  }

  private not(member: Demand): Demand {
    if (member === NOTHING) return ANYTHING;
    if (member === ANYTHING) return NOTHING;
    if (member.kind === "not") return member.member;
    return this.intern(`not ${member.id}`, (id) => ({ id, kind: "not", member }));
  }

  private combine(kind: "any" | "all", parts: Demand[]): Demand {
    const [neutral, decisive] = kind === "any" ? [NOTHING, ANYTHING] : [ANYTHING, NOTHING];
    if (parts.length <= 1) return parts[0] ?? neutral;
    if (parts.includes(decisive)) return decisive;
    const members = [
      ...new Set(parts.flatMap((part) => (part.kind === kind ? part.members : part))),
    ];
    if (members.length <= 1) return members[0] ?? neutral;
    this.meter.spend(2 * members.length);
    members.sort((left, right) => left.id - right.id);
    const key = `${kind} ${members.map(({ id }) => id).join()}`;
    return this.intern(key, (id) => ({ id, kind, members }));
  }

  private intern(key: Position | string, create: (id: number) => Demand): Demand {
    const demand = this.demands.get(key) ?? create(ANYTHING.id + 1 + this.demands.size);
    this.demands.set(key, demand);
    return demand;
  }
}

function holdsHere(position: Position, reading: Reading): boolean {
  if (position.kind === "behind") return reading.lookbehinds[position.index] !== position.negate;
  return position.kind === "start" ? reading.isAtStart : reading.codePoint === END_OF_TEXT;
}
