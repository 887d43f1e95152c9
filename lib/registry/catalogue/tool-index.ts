import pLimit from "p-limit";
import type { ToolSummary } from "../../api/operations/catalogue.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { defineService, type Registry } from "../context.ts";
import { latestRelease } from "../store/published.ts";
import type { Listing } from "./listing.ts";
import { indexWordsOf, queryWordsOf } from "./search-words.ts";
import { WordIndex } from "./word-index.ts";

export interface IndexedTool extends Pick<Listing, "sunset" | "rules"> {
  key: string;
  row: number;
  summary: ToolSummary;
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

  apply(release: number, changes: readonly ChangedTool[]): void {
    const added: IndexedTool[] = [];
    for (const change of changes) {
      this.#byKey.delete(change.key);
      if (change.listing !== null) added.push(this.#add(change, JSON.parse(change.listing)));
    }
    // Nearly in order already, which makes sorting cheap.
    this.tools = [
      ...this.tools.filter((tool) => this.#byKey.get(tool.key) === tool),
      ...added,
    ].sort((left, right) => (left.key < right.key ? -1 : 1));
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
    const tool = { key, row, summary, sunset, rules };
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
    index.apply(release, changes);
    return index;
  });
}
