import { splitInvisible } from "../../text/invisible.ts";
import { countOf, listOf } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";
import { textsOf } from "../texts.ts";

const PLAIN_ASCII = /^[\t\n -~]*$/;
/** Persian and the Indic scripts need joiners between their letters. */
const SHAPING_JOINER = /(?<=[\u0600-\u0DFF])[\u200C\u200D]/g;
const LINE_BREAKS = ["U+000D", "U+0085", "U+2028", "U+2029"];

export const invisibleCharacters: LintRule = {
  id: "invisible-characters",
  severity: "warning",
  summary: "Text holds characters that a model reads and a reviewer cannot see.",
  reason: "Zero-width, direction and tag characters can hide whole instructions from review.",
  fix: "Removes them from a description or a title. In a name or a value, they are left to you.",
  readsSharedTypes: true,
  bad: { contracts: [exampleTool("get_time", "Reads the\u200B clock.")] },
  good: { contracts: [exampleTool("get_time", "Reads the clock.")] },

  *check(tool) {
    for (const { text, pointer, isKey } of textsOf(tool)) {
      if (PLAIN_ASCII.test(text)) continue;
      const runs = splitInvisible(text.replace(SHAPING_JOINER, ""));
      const hidden = runs.flatMap(({ invisible }) => invisible ?? []);
      if (hidden.length === 0) continue;
      const kinds = listOf([...new Set(hidden)], "and", 3);
      const isWording = !isKey && /\/(description|title)$/.test(pointer);
      const canFix = isWording && text.search(SHAPING_JOINER) < 0;
      const value = runs.map((run) => visibleFormOf(run.text, run.invisible)).join("");
      yield {
        pointer,
        ...(isKey && { subject: "key" }),
        message: `This ${isKey ? "key" : "text"} holds ${countOf(hidden.length, "invisible character")} (${kinds}).`,
        ...(canFix && { fix: { title: "Remove them", edits: [{ pointer, value }] } }),
      };
    }
  },
};

function visibleFormOf(text: string, invisible: string | undefined): string {
  if (invisible === undefined) return text;
  return LINE_BREAKS.includes(invisible) ? "\n" : "";
}
