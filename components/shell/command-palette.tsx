"use client";

import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { Kbd } from "@/components/ui/badge";
import { Revealed } from "@/components/ui/plain-text";
import { type Entry, useEntries } from "./palette-entries";

const identityOf = (entry: Entry): string => ("href" in entry ? entry.href : entry.label);

export function CommandPalette({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  const command = useRef<() => void>(undefined);

  function choose(entry: Entry): void {
    if ("href" in entry) router.push(entry.href);
    else command.current = entry.run;
    onClose();
  }

  // A command may move the focus or open a dialog, so it runs once the focus is back on the page.
  function finish(): void {
    opener?.focus({ preventScroll: true });
    command.current?.();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={finish}
          className="overlay fixed inset-x-3 top-[12vh] mx-auto max-w-xl overflow-hidden"
        >
          <Dialog.Title className="sr-only">Command palette</Dialog.Title>
          <CommandList onChoose={choose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function CommandList({ onChoose }: { onChoose: (entry: Entry) => void }): ReactNode {
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState("");
  const groups = useEntries(typed.trim()).filter(([, entries]) => entries.length > 0);
  // Answers arrive after the keystroke, so the choice falls to the first one that is there now.
  const identities = groups.flatMap(([, entries]) => entries.map(identityOf));

  return (
    <Command
      label="Command palette"
      shouldFilter={false}
      loop
      vimBindings={false}
      value={identities.includes(chosen) ? chosen : identities[0]}
      onValueChange={setChosen}
    >
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="size-4 text-faint" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          maxLength={200}
          placeholder="Search tools, types, change requests and pages"
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-faint"
        />
      </div>
      <Command.List className="max-h-[min(33rem,60vh)] scroll-py-1.5 overflow-y-auto p-1.5">
        <Command.Empty className="py-10 text-center text-muted">Nothing matches.</Command.Empty>
        {groups.map(([heading, entries]) => (
          <Command.Group
            key={heading}
            heading={
              <div className="px-2.5 pt-2 pb-1 font-medium text-faint text-xs">{heading}</div>
            }
          >
            {entries.map((entry) => (
              <Command.Item
                key={identityOf(entry)}
                value={identityOf(entry)}
                onSelect={() => onChoose(entry)}
                className="flex h-8 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-hover"
              >
                <entry.icon className="size-3.5 shrink-0 text-faint" />
                <span className="min-w-0 flex-1 truncate">
                  <Revealed>{entry.label}</Revealed>
                </span>
                {entry.detail && <span className="text-faint text-xs">{entry.detail}</span>}
                {entry.keys && <Keys keys={entry.keys} />}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <p className="flex gap-4 border-t px-4 py-2 text-faint text-xs max-sm:hidden">
        <Keys keys="j k">Move in a list</Keys>
        <Keys keys="/">Filter a list</Keys>
        <Keys keys="?">Open this palette</Keys>
      </p>
    </Command>
  );
}

function Keys({ keys, children }: { keys: string; children?: string }): ReactNode {
  return (
    <span className="flex items-center gap-1">
      {keys.split(" ").map((key) => (
        <Kbd key={key}>{key.toUpperCase()}</Kbd>
      ))}
      {children}
    </span>
  );
}
