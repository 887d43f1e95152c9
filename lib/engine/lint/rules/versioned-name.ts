import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";

const VERSION =
  /(?:^|(?<!\bip) )(v\d+|version \d+)(?= |$)|(?<!\b(?:as|is|to)) (old|legacy|deprecated|final|beta|(?<= \w+ )new)$/;
/** These mark a version only where the name without them is taken too. */
const SUCCESSOR = /(?:[_.-]?(?:new|next|ex)|[_.-]?\d)$/i;

export const versionedName: LintRule = {
  id: "versioned-name",
  severity: "warning",
  summary: "The name carries a version.",
  reason:
    "A model cannot tell which of `search` and `search_v2` to call. The registry versions each " +
    "contract, and `deprecated` names a successor.",
  bad: { contracts: [exampleTool("search_orders_v2", "Searches the orders.")] },
  good: { contracts: [exampleTool("search_orders", "Searches the orders.")] },

  *check({ name, nameWords }, { byName }) {
    const [, number, word] = VERSION.exec(nameWords.join(" ")) ?? [];
    const suffix = SUCCESSOR.exec(name)?.[0];
    const isSuccessor = suffix !== undefined && byName.has(name.slice(0, -suffix.length));
    const marker = number ?? word ?? (isSuccessor ? suffix : undefined);
    if (marker === undefined) return;
    yield {
      pointer: "/name",
      message: `"${marker}" versions the name. Keep one name, and let releases version the contract.`,
    };
  },
};
