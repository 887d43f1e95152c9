import { wordSet } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";
import { isPlainVerb } from "../verbs.ts";

const EMPTY_WORDS = wordSet(`
  do run execute exec perform process handle manage invoke call act data info information stuff
  thing things it something action operation operations op request tool tools helper util
  utils utility misc main generic general handler manager api function object input my the all`);

/** Whether a name is at most one real verb, and words that would suit any tool. */
export function isVague(words: readonly string[]): boolean {
  // In `kill_process`, the process is a thing.
  if (words.indexOf("process") > 0) return false;
  // These are the very things that a catalogue lists.
  if (/^(?:list|search) (?:tools|operations)$/.test(words.join(" "))) return false;
  const telling = words.filter(
    (word) => !/^\d+$/.test(word) && !EMPTY_WORDS.has(word.replace(/\d+$/, "")),
  );
  return telling.length < words.length && telling.length <= 1 && telling.every(isPlainVerb);
}

export const vagueName: LintRule = {
  id: "vague-name",
  severity: "warning",
  summary: "The name would suit any tool.",
  reason: "Beside other servers' tools, `get_data` or `process` attracts requests meant for them.",
  bad: { contracts: [exampleTool("get_data", "Reads an account's balance.")] },
  good: { contracts: [exampleTool("get_balance", "Reads an account's balance.")] },

  *check({ nameWords }) {
    if (!isVague(nameWords)) return;
    yield { pointer: "/name", message: "The name would suit any tool. Name what it acts on." };
  },
};
