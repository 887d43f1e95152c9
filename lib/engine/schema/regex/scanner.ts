import { createNumbering } from "../../json/numbering.ts";
import type { Meter } from "../meter.ts";
import { ASCII_SIZE } from "./characters.ts";
import type { CharacterState, State } from "./program.ts";

const CHARACTERS_PER_STEP = 8;
const STEPS_PER_STATE = 2;
/** A situation takes up to a kilobyte, so this bounds memory as well as time. */
const STEPS_PER_SITUATION = 100;
const MOST_SITUATIONS_KEPT = 256;

/** Every place in the pattern that the text read so far can have led to. */
interface Situation {
  readers: CharacterState[];
  hasMatched: boolean;
  matchesAtEnd: boolean;
  /** Where each code point leads, filled in as characters are met. */
  afterAscii: Situation[];
  afterOthers?: Map<number, Situation>;
}

/**
 * Matches a plain program in one pass, by following all of its paths at once. Each move is worked
 * out the first time that it is needed, so a long text costs about one look-up for each character.
 */
export class Scanner {
  private readonly situations = new Map<string, Situation>();
  private readonly numberOf = createNumbering<State>();
  private first?: Situation;

  constructor(private readonly entry: State) {}

  test(text: string, meter: Meter): boolean {
    meter.spend(1 + text.length / CHARACTERS_PER_STEP);
    try {
      return this.scan(text, meter);
    } finally {
      if (this.situations.size > MOST_SITUATIONS_KEPT) {
        this.situations.clear();
        this.first = undefined;
      }
    }
  }

  private scan(text: string, meter: Meter): boolean {
    this.first ??= this.situationOf([this.entry], true, meter);
    let situation = this.first;
    for (let index = 0; index < text.length && !situation.hasMatched; index++) {
      const codePoint = text.codePointAt(index) as number;
      if (codePoint > 0xffff) index++;
      situation = situation.afterAscii[codePoint] ?? this.move(situation, codePoint, meter);
    }
    return situation.matchesAtEnd;
  }

  private move(from: Situation, codePoint: number, meter: Meter): Situation {
    meter.spend(1);
    const known = from.afterOthers?.get(codePoint);
    if (known) return known;

    meter.spend(STEPS_PER_STATE * from.readers.length);
    const readers = from.readers.filter(({ characters }) => characters.has(codePoint));
    // A match may also begin at the next character.
    const to = this.situationOf([this.entry, ...readers.map(({ next }) => next)], false, meter);
    if (codePoint < ASCII_SIZE) from.afterAscii[codePoint] = to;
    else from.afterOthers = (from.afterOthers ?? new Map()).set(codePoint, to);
    return to;
  }

  private situationOf(states: State[], isAtStart: boolean, meter: Meter): Situation {
    const here = statesReached(states, isAtStart, false, meter);
    const readers = here.filter((state) => state.kind === "character");
    const hasMatched = here.some(isAccepting);
    const matchesAtEnd = statesReached(states, isAtStart, true, meter).some(isAccepting);
    const numbers = readers.map(this.numberOf).sort((a, b) => a - b);
    const key = `${hasMatched} ${matchesAtEnd} ${numbers}`;

    const known = this.situations.get(key);
    if (known) return known;
    meter.spend(STEPS_PER_SITUATION);
    const situation = { readers, hasMatched, matchesAtEnd, afterAscii: [] };
    this.situations.set(key, situation);
    return situation;
  }
}

function isAccepting({ kind }: State): boolean {
  return kind === "accept";
}

/** The states, and all that they lead to without reading a character. */
function statesReached(from: State[], isAtStart: boolean, isAtEnd: boolean, meter: Meter): State[] {
  const reached = new Set(from);
  for (const state of reached) {
    if (state.kind === "choice") reached.add(state.next).add(state.otherwise);
    if (state.kind === "start" && isAtStart) reached.add(state.next);
    if (state.kind === "end" && isAtEnd) reached.add(state.next);
  }
  meter.spend(STEPS_PER_STATE * (reached.size + 4));
  return [...reached];
}
