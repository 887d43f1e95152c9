import { Fragment, type ReactNode } from "react";
import { Code, Revealed } from "@/components/ui/plain-text";
import { listOf } from "@/lib/engine/text/phrases";

/** Names as a list in a sentence, each set as code. */
export function codeList(names: readonly string[]): string {
  return listOf(names.map((name) => `\`${name}\``));
}

/** One of the engine's messages, with the names that it puts in backticks set as code. */
export function Sentence({ children }: { children: string }): ReactNode {
  return (
    <span className="wrap-anywhere">
      {children.split(/`([^`]+)`/).map((part, index) => (
        <Fragment key={index}>
          {index % 2 === 1 ? <Code>{part}</Code> : <Revealed>{part}</Revealed>}
        </Fragment>
      ))}
    </span>
  );
}
