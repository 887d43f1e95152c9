import type { JsonType } from "../../json/value.ts";
import { Meter } from "../../schema/meter.ts";
import { Projection } from "../formula/project.ts";
import { type Term, Terms } from "../formula/terms.ts";
import { Translator } from "../formula/translate.ts";
import { type Automaton, automatonOfPattern } from "../patterns/automaton.ts";
import type { Bound } from "../patterns/graph.ts";

/** What stays true from one query to the next, even when a query runs out of steps midway. */
export class Workspace {
  readonly meter = new Meter();
  readonly terms = new Terms(this.meter);
  readonly translator = new Translator(this.terms);
  private readonly projections = new Map<JsonType, Projection>();
  private readonly automata = new Map<string, Automaton>();

  project(term: Term, type: JsonType): Term {
    const projection = this.projections.get(type) ?? new Projection(type, this.terms, this.meter);
    this.projections.set(type, projection);
    return projection.of(term);
  }

  automatonOf(source: string, bound: Bound): Automaton {
    const key = `${bound} ${source}`;
    const automaton = this.automata.get(key) ?? automatonOfPattern(source, bound, this.meter);
    this.automata.set(key, automaton);
    return automaton;
  }
}
