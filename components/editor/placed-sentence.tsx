import type { ReactNode } from "react";
import { Sentence } from "@/components/contract/sentence";
import { Code } from "@/components/ui/plain-text";
import { fieldLabelOf } from "@/lib/engine/design/place-label";

/** A message that may say "this field", led by the field's name. */
export function PlacedSentence({ at, children }: { at: string; children: string }): ReactNode {
  const label = fieldLabelOf(at);
  const isNamed = (name: string): boolean =>
    children.startsWith(name) || children.includes(`"${name}"`) || children.includes(`\`${name}\``);
  return (
    <span className="min-w-0">
      {label !== undefined && !isNamed(label) && (
        <>
          <Code>{label}</Code>{" "}
        </>
      )}
      <Sentence>{children}</Sentence>
    </span>
  );
}
