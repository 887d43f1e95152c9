import { isJsonObject, type JsonValue } from "../../json/value.ts";
import { listOf } from "../../text/phrases.ts";
import { wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import { descriptionOf, propertiesOf, valuesOf } from "../places.ts";
import type { LintRule } from "../rule.ts";

/** A list is described by its items, and an object by its fields. */
function isDescribed(schema: JsonValue | undefined): boolean {
  if (!isJsonObject(schema)) return false;
  const speaksForItself = valuesOf(schema).length > 0 || schema.format !== undefined;
  if (speaksForItself || descriptionOf(schema).trim() !== "") return true;
  const fields = Object.values(propertiesOf(schema));
  return fields.length > 0 ? fields.every(isDescribed) : isDescribed(schema.items);
}

export const missingDescription: LintRule = {
  id: "missing-description",
  severity: "warning",
  summary: "The tool, or a parameter, is not described.",
  reason:
    "The model must guess from the name. A parameter is only a note, and needs no words of its " +
    "own when it has a list of values or a format, when its items or all its fields are " +
    "described, or when the tool's description names it.",
  bad: { contracts: [exampleTool("get_quote", "", { sym: { type: "string" } })] },
  good: {
    contracts: [
      exampleTool("get_quote", "Reads a share's last price.", {
        sym: { type: "string", description: "The ticker, such as ACME." },
      }),
    ],
  },

  *check({ description, parameters }) {
    if (description.trim() === "") {
      yield { pointer: "/description", message: "The tool has no description." };
    }
    const explained = new Set(description.toLowerCase().match(/[\w-]+/g));
    const prose = ` ${wordsOf(description).join(" ")} `;
    for (const { name, schema } of parameters) {
      const words = wordsOf(name);
      const isSpeltOut = words.length > 1 && prose.includes(` ${words.join(" ")} `);
      if (isSpeltOut || isDescribed(schema)) explained.add(name.toLowerCase());
    }
    const bare = parameters.filter(({ name }) => !explained.has(name.toLowerCase()));
    const [first] = bare;
    if (!first) return;
    const names = [...new Set(bare.map(({ name }) => `"${name}"`))];
    yield {
      pointer: first.place.pointer,
      severity: "info",
      message: `Nothing describes ${listOf(names, "and", 6)}.`,
    };
  },
};
