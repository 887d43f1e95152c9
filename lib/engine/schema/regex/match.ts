import type { Meter } from "../meter.ts";
import type { CharacterState, ChoiceState, LookState, Program, State } from "./program.ts";

const FAILED = -1;
const WORD_CHARACTER = /\w/;
const POSITIONS_PER_STEP = 4;
const STEPS_PER_LOOK = 4;

type Registers = readonly (number | undefined)[];

/**
 * A backtracking search that tries each choice at each position only once, which makes it linear
 * in the text. Lookarounds and backreferences can cost more, and the meter bounds them.
 */
export function matchProgram(program: Program, text: string, meter: Meter): boolean {
  const search = new Search(program, text, meter);
  for (let start = 0; start <= text.length; start += widthAt(text, start)) {
    if (search.run(program.entry, start, [], 1)) return true;
    if (program.entry.kind === "start") break;
  }
  return false;
}

function widthAt(text: string, position: number): number {
  return (text.codePointAt(position) ?? 0) > 0xffff ? 2 : 1;
}

class Search {
  /** For each choice and position, the attempt that last came through it. */
  private readonly visits = new Map<ChoiceState, Uint32Array>();
  private readonly attempts = new Map<LookState, number>();

  constructor(
    private readonly program: Program,
    private readonly text: string,
    private readonly meter: Meter,
  ) {}

  /** The registers at the end of the first match from this state, if there is one. */
  run(entry: State, start: number, initial: Registers, attempt: number): Registers | undefined {
    const pendingStates = [entry];
    const pendingPositions = [start];
    const pendingRegisters = [initial];

    for (let state = pendingStates.pop(); state; state = pendingStates.pop()) {
      let position = pendingPositions.pop() ?? FAILED;
      let registers = pendingRegisters.pop();
      while (position !== FAILED && registers !== undefined) {
        this.meter.spend(1);
        if (state.kind === "accept") return registers;
        if (state.kind === "choice") {
          if (!this.isFirstVisit(state, position, attempt)) break;
          this.meter.spend(1);
          pendingStates.push(state.otherwise);
          pendingPositions.push(position);
          pendingRegisters.push(registers);
        } else if (state.kind === "look") {
          registers = this.look(state, position, registers);
        } else if (state.kind === "mark" || state.kind === "clear") {
          this.meter.spend(STEPS_PER_LOOK + Math.max(registers.length, state.register));
          const changed = [...registers];
          changed[state.register] = state.kind === "mark" ? position : undefined;
          registers = changed;
        } else {
          position = this.advance(state, position, registers);
        }
        state = state.next;
      }
    }
    return undefined;
  }

  private isFirstVisit(choice: ChoiceState, position: number, attempt: number): boolean {
    if (this.program.hasBackreferences) return true;
    let visits = this.visits.get(choice);
    if (visits === undefined) {
      this.meter.spend(STEPS_PER_LOOK + this.text.length / POSITIONS_PER_STEP);
      visits = new Uint32Array(this.text.length + 1);
      this.visits.set(choice, visits);
    }
    if (visits[position] === attempt) return false;
    visits[position] = attempt;
    return true;
  }

  private look(look: LookState, position: number, registers: Registers): Registers | undefined {
    this.meter.spend(STEPS_PER_LOOK);
    const attempt = this.attempts.get(look) ?? 1;
    const found = this.run(look.body, position, registers, attempt);
    // A failed run visited only dead ends, which stay dead. A successful one proves nothing.
    if (found) this.attempts.set(look, attempt + 1);
    if (look.isNegated) return found ? undefined : registers;
    return found;
  }

  private advance(state: State, position: number, registers: Registers): number {
    switch (state.kind) {
      case "character":
        return this.readCharacter(state, position);
      case "start":
        return position === 0 ? position : FAILED;
      case "end":
        return position === this.text.length ? position : FAILED;
      case "moved":
        return registers[state.register] === position ? FAILED : position;
      case "backreference": {
        const [from, to] = [registers[state.register], registers[state.register + 1]];
        if (from === undefined || to === undefined) return position;
        return this.readText(this.text.slice(from, to), position, state.isBackward);
      }
      default: {
        const isBoundary = this.isWordAt(position - 1) !== this.isWordAt(position);
        return isBoundary === (state.kind === "boundary") ? position : FAILED;
      }
    }
  }

  private readCharacter({ characters, isBackward }: CharacterState, position: number): number {
    const from = isBackward ? position - widthAt(this.text, position - 2) : position;
    const codePoint = this.text.codePointAt(from);
    if (codePoint === undefined || !characters.has(codePoint)) return FAILED;
    return isBackward ? from : from + (codePoint > 0xffff ? 2 : 1);
  }

  private readText(expected: string, position: number, isBackward: boolean): number {
    this.meter.spend(expected.length / POSITIONS_PER_STEP);
    if (isBackward)
      return this.text.endsWith(expected, position) ? position - expected.length : FAILED;
    return this.text.startsWith(expected, position) ? position + expected.length : FAILED;
  }

  private isWordAt(position: number): boolean {
    return WORD_CHARACTER.test(this.text.charAt(position));
  }
}
