import type { Example } from "@/lib/engine/contract/types";
import { exampleOf, type PayloadSide } from "@/lib/engine/design/examples";
import { generateExamples } from "@/lib/engine/inclusion/examples";
import { generateMistakes } from "@/lib/engine/inclusion/mistakes";
import type { ContractInput } from "./verify";

export type ExampleKind = "valid" | "mistakes";

/** Calls or results, with values borrowed from the contract's own examples where they fit. */
export function generate({
  contract,
  context,
  side,
  kind,
}: ContractInput & { side: PayloadSide; kind: ExampleKind }): Example[] {
  const schema = side === "arguments" ? contract.inputSchema : contract.outputSchema;
  if (schema === undefined) return [];
  const hints = (contract.examples ?? [])
    .map((example) => example[side])
    .filter((hint) => hint !== undefined);
  const options = { ...context, hints };
  return kind === "valid"
    ? generateExamples(schema, options).map(({ name, value }) => exampleOf(name, side, value, []))
    : generateMistakes(schema, options).map((mistake) =>
        exampleOf(mistake.name, side, mistake.value, [mistake]),
      );
}
