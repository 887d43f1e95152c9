import type { ItemProblem } from "../../api/operations/change-shapes.ts";
import { type Subject, subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import type { ContractContext, ServerSettings } from "../../engine/contract/types.ts";
import { isJsonObject, type JsonValue } from "../../engine/json/value.ts";
import type { PublishedVersion } from "../store/published.ts";
import { createPinResolver, type SharedDocument } from "../store/versions.ts";
import type { CandidateInput } from "./input.ts";

/** One thing that publishing would add, change or remove. */
export interface Entry extends Subject {
  key: string;
  published: PublishedVersion | undefined;
  before: JsonValue | undefined;
  after: JsonValue | undefined;
  /** True for a dependent, whose own document stays as it is. */
  isOnlyAffected: boolean;
  /** Set when something else was published after the edit began. */
  moved?: { originalVersion: string | null };
  conflicts: string[];
  problems: ItemProblem[];
}

/** The registry as it would be if a change request were published. */
export class Candidate {
  readonly entries = new Map<string, Entry>();
  /** Every key that the outcome depends on. If none has changed, neither has the outcome. */
  readonly consulted = new Set<string>();
  readonly pinnedTypesOf: (user: { pins: string }) => SharedDocument;
  readonly #parsed = new Map<string, JsonValue>();
  #shared: SharedDocument | undefined;

  constructor(readonly input: CandidateInput) {
    this.pinnedTypesOf = createPinResolver(input.versions);
  }

  published(key: string): PublishedVersion | undefined {
    this.consulted.add(key);
    return this.input.published.get(key);
  }

  before(key: string): JsonValue | undefined {
    this.consulted.add(key);
    return this.#publishedDocument(key);
  }

  after(key: string): JsonValue | undefined {
    const entry = this.entries.get(key);
    return entry ? entry.after : this.before(key);
  }

  add(key: string, after: JsonValue | undefined, rest: Partial<Entry> = {}): Entry {
    const entry: Entry = {
      ...subjectOfKey(key),
      key,
      published: this.published(key),
      before: this.before(key),
      after,
      isOnlyAffected: false,
      conflicts: [],
      problems: [],
      ...rest,
    };
    this.entries.set(key, entry);
    if (entry.kind === "type" && !entry.isOnlyAffected) this.#shared = undefined;
    return entry;
  }

  ofKind(kind: Subject["kind"]): Entry[] {
    return [...this.entries.values()].filter((entry) => entry.kind === kind);
  }

  /** Every type as it would be. Whoever uses one consults its key. */
  get shared(): SharedDocument {
    if (this.#shared) return this.#shared;
    const keys = new Set([...this.input.published.keys(), ...this.entries.keys()]);
    const definitions = [...keys].flatMap((key) => {
      const { kind, name } = subjectOfKey(key);
      if (kind !== "type") return [];
      const entry = this.entries.get(key);
      const schema = entry ? entry.after : this.#publishedDocument(key);
      return schema === undefined ? [] : [[name, schema]];
    });
    this.#shared = { $defs: Object.fromEntries(definitions) };
    return this.#shared;
  }

  contextOf(server: string | undefined): ContractContext {
    const settings = server && this.after(subjectKey({ kind: "server", name: server }));
    const known: ServerSettings = isJsonObject(settings) ? settings : {};
    return { shared: this.shared, server: { ...known, name: server } };
  }

  #publishedDocument(key: string): JsonValue | undefined {
    const published = this.input.published.get(key);
    if (published && !this.#parsed.has(key)) this.#parsed.set(key, JSON.parse(published.document));
    return this.#parsed.get(key);
  }
}

export function refuse(entry: Entry, message: string, pointer = ""): void {
  entry.problems.push({ check: "validity", pointer, message });
}

export function isValid(entry: Entry): boolean {
  return !entry.problems.some(({ check }) => check === "validity");
}
