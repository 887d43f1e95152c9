"use client";

import clsx from "clsx";
import { Tabs as Radix, ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { Count } from "./badge";

export interface Choice<Value extends string> {
  value: Value;
  label: ReactNode;
  count?: number;
}

interface ChoiceProps<Value extends string> {
  /** Names the group for a screen reader. */
  label: string;
  choices: readonly Choice<Value>[];
  value: Value;
  onChange: (value: Value) => void;
  className?: string;
}

/** On a narrow screen, the chosen tab may lie beyond the edge of its list. */
function scrollToTab(tab: HTMLElement | null): void {
  const list = tab?.parentElement;
  list?.scrollTo({ left: (tab?.offsetLeft ?? 0) - list.clientWidth / 2 });
}

/** `children` is the panel of the chosen tab. */
export function Tabs<Value extends string>(
  props: ChoiceProps<Value> & {
    listClassName?: string;
    panelClassName?: string;
    children: ReactNode;
  },
): ReactNode {
  return (
    <Radix.Root
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
      className={clsx("flex min-h-0 min-w-0 flex-col", props.className)}
    >
      <Radix.List
        aria-label={props.label}
        className={clsx(
          "relative flex shrink-0 gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]",
          props.listClassName,
        )}
      >
        {props.choices.map(({ value, label, count }) => (
          <Radix.Trigger
            key={value}
            value={value}
            ref={value === props.value ? scrollToTab : undefined}
            className="flex h-9 shrink-0 items-center gap-1.5 border-transparent border-y-2 font-medium text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-b-accent data-[state=active]:text-ink"
          >
            {label}
            {count !== undefined && <Count>{count}</Count>}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content
        value={props.value}
        className={clsx("min-h-0 flex-1 -outline-offset-2", props.panelClassName)}
      >
        {props.children}
      </Radix.Content>
    </Radix.Root>
  );
}

export function Segmented<Value extends string>(props: ChoiceProps<Value>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => value && props.onChange(value as Value)}
      className={clsx(
        "inline-flex max-w-full shrink-0 overflow-x-auto rounded-md bg-hover p-0.5",
        props.className,
      )}
    >
      {props.choices.map(({ value, label, count }) => (
        <ToggleGroup.Item
          key={value}
          value={value}
          className="flex h-6 shrink-0 items-center gap-1.5 rounded-[5px] px-2.5 font-medium text-muted text-xs -outline-offset-2 hover:text-ink data-[state=on]:bg-surface data-[state=on]:text-ink data-[state=on]:shadow-control"
        >
          {label}
          {count !== undefined && <Count>{count}</Count>}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
