import { addTo } from "../../engine/json/buckets.ts";

/** Finds numbered rows by the beginnings of their words. */
export class WordIndex {
  readonly #rowsByWord = new Map<string, number[]>();
  /** Words by their first two characters, so that a search reads a small part of the vocabulary. */
  readonly #wordsByOpening = new Map<string, string[]>();

  add(row: number, words: Iterable<string>): void {
    for (const word of words) {
      if (!this.#rowsByWord.has(word)) {
        for (const opening of new Set([word.slice(0, 1), word.slice(0, 2)])) {
          addTo(this.#wordsByOpening, opening, word);
        }
      }
      addTo(this.#rowsByWord, word, row);
    }
  }

  /** For each row, how many of these beginnings it has a word for. */
  countMatches(beginnings: readonly string[], rowCount: number): Uint8Array {
    const counts = new Uint8Array(rowCount);
    const lastCounted = new Uint8Array(rowCount);
    beginnings.forEach((beginning, index) => {
      for (const word of this.#wordsByOpening.get(beginning.slice(0, 2)) ?? []) {
        if (!word.startsWith(beginning)) continue;
        for (const row of this.#rowsByWord.get(word) ?? []) {
          if (lastCounted[row] === index + 1) continue;
          lastCounted[row] = index + 1;
          counts[row] = (counts[row] ?? 0) + 1;
        }
      }
    });
    return counts;
  }
}
