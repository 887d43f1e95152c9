"use client";

import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { type PageCommand, usePageCommands } from "./page-commands";

/** `false` stands for a command that does not apply just now. */
type Offered = (PageCommand & { danger?: boolean }) | false;

/** A page's "More actions" menu. The palette offers the same commands. */
export function CommandMenu({ commands }: { commands: Offered[] }): ReactNode {
  const offered = commands.filter((command) => command !== false);
  usePageCommands(offered);
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
      {offered.map(({ label, icon, danger, run }) => (
        <MenuItem key={label} icon={icon} danger={danger} onSelect={run}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
