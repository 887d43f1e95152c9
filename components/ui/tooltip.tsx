"use client";

import { Tooltip as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

export function Tooltip(props: { content: ReactNode; children: ReactElement }): ReactNode {
  return (
    <Radix.Root disableHoverableContent>
      <Radix.Trigger
        asChild
        // A dialog or menu that moves focus to a button should not pop its tooltip.
        onFocus={(event) => !event.target.matches(":focus-visible") && event.preventDefault()}
      >
        {props.children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content sideOffset={6} className="overlay max-w-72 px-2 py-1 text-xs">
          {props.content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
