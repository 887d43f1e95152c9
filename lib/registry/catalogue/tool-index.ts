import pLimit from "p-limit";
import type { ToolSummary } from "../../api/operations/catalogue.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { defineService, type Registry } from "../context.ts";
import { mapInSlices } from "../slices.ts";
import { latestRelease } from "../store/published.ts";
import type { LintDebt } from "./lint-debt.ts";
import type { Listing } from "./listing.ts";
import { indexWordsOf, queryWordsOf } from "./search-words.ts";
import { WordIndex } from "./word-index.ts";

interface IndexedTool extends Pick<Listing, "sunset"> {
  key: string;
  row: number;
  summary: ToolSummary;
  debt: LintDebt;
}

interface ChangedTool {
  key: string;
  version: string | null;
  listing: string | null;
  publishedAt: Date;
}

/** The rows of replaced versions stay in the word lists, until there are this many to spare. */
const MOST_SPARE_ROWS = 10_000;

/** Every published tool's catalogue row, in memory. */
class ToolIndex {
  release = 0;
  /** By server, then by name. */
  tools: IndexedTool[] = [];
  byServer = new Map<string, IndexedTool[]>();
  readonly #byKey = new Map<string, IndexedTool>();
  readonly #names = new WordIndex();
  readonly #everything = new WordIndex();
  #rowCount = 0;

  get isWasteful(): boolean {
    return this.#rowCount > this.#byKey.size + MOST_SPARE_ROWS;
  }

  get(key: string): IndexedTool | undefined {
    return this.#byKey.get(key);
  }

  /** Searches may run meanwhile: they see `tools`, which changes at the end, in one step. */
  async apply(release: number, changes: readonly ChangedTool[]): Promise<void> {
    const added = await mapInSlices(changes, (change) => {
      this.#byKey.delete(change.key);
      return change.listing === null ? [] : [this.#add(change, JSON.parse(change.listing))];
    });
    // Nearly in order already, which makes sorting cheap.
    this.tools = [
      ...this.tools.filter((tool) => this.#byKey.get(tool.key) === tool),
      ...added.flat(),
    ].sort((left, right) => (left.key < right.key ? -1 : 1));
    this.byServer = bucketsOf(this.tools, ({ summary }) => summary.server);
    this.release = release;
  }

  /** The tools that have every word. An exact name comes first, then matches within names. */
  search(query: string): IndexedTool[] {
    const words = queryWordsOf(query).slice(0, 200);
    if (words.length === 0) return query.trim() === "" ? this.tools : [];
    const anywhere = this.#everything.countMatches(words, this.#rowCount);
    const inName = this.#names.countMatches(words, this.#rowCount);
    const exactName = query.trim();
    const ranks: IndexedTool[][] = Array.from({ length: words.length + 2 }, () => []);
    for (const tool of this.tools) {
      if (anywhere[tool.row] !== words.length) continue;
      const missedInName = words.length - (inName[tool.row] ?? 0);
      ranks[missedInName === 0 && tool.summary.name === exactName ? 0 : missedInName + 1]?.push(
        tool,
      );
    }
    return ([] as IndexedTool[]).concat(...ranks);
  }

  #add({ key, version, publishedAt }: ChangedTool, listing: Listing): IndexedTool {
    const { words, sunset, rules, ...shown } = listing;
    const { server = "", name } = subjectOfKey(key);
    const row = this.#rowCount++;
    const nameWords = indexWordsOf(name);
    this.#names.add(row, nameWords);
    this.#everything.add(
      row,
      new Set([...nameWords, ...indexWordsOf(server), ...words.split(" ")]),
    );
    const summary = {
      server,
      name,
      version: version as string,
      publishedAt: publishedAt.toISOString(),
      ...shown,
    };
    const tool = { key, row, summary, sunset, debt: { lint: shown.lint, rules } };
    this.#byKey.set(key, tool);
    return tool;
  }
}

const stateOf = defineService((registry) => {
  const state = { index: new ToolIndex(), oneAtATime: pLimit(1) };
  registry.events.onResync(() => {
    state.index = new ToolIndex();
  });
  return state;
});

/** The index as of the newest release. It reads only the tools that changed since it last looked. */
export async function readToolIndex(registry: Registry): Promise<ToolIndex> {
  const { client } = registry.db;
  const state = stateOf(registry);
  const release = await latestRelease(client);
  if (state.index.release >= release) return state.index;

  return state.oneAtATime(async () => {
    if (state.index.isWasteful) state.index = new ToolIndex();
    const { index } = state;
    if (index.release >= release) return index;
    const changes = await client.$queryRaw<ChangedTool[]>`
      SELECT key, version, listing, "createdAt" AS "publishedAt"
      FROM "Subject" subject LEFT JOIN "Version" USING (key, version)
        LEFT JOIN "Release" ON number = release
      WHERE "changedIn" > ${index.release} AND subject.kind = 'tool'`;
    await index.apply(release, changes);
    return index;
  });
}
