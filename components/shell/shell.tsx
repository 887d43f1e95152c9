"use client";

import clsx from "clsx";
import { Menu as MenuIcon, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { CommandPalette } from "./command-palette";
import { Logo } from "./logo";
import { Sidebar } from "./sidebar";
import { useShortcuts } from "./use-shortcuts";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const [paletteOpen, setPaletteOpen] = useState(false);
  // On a narrow screen the sidebar takes the page's place while it is open.
  const [menuOpen, setMenuOpen] = useState(false);
  useShortcuts(() => setPaletteOpen(!paletteOpen));

  function search(): void {
    setMenuOpen(false);
    setPaletteOpen(true);
  }

  return (
    <div className="flex h-dvh max-md:flex-col">
      <a href="#main" className="overlay fixed -top-20 left-2 px-3 py-2 focus:top-2">
        Skip to the page
      </a>
      <header
        className={clsx("flex min-h-0 shrink-0 flex-col md:w-54", menuOpen && "max-md:flex-1")}
      >
        <div className="flex h-12 shrink-0 items-center justify-between px-4 md:mt-2">
          <Link
            href="/"
            prefetch={false}
            className="flex items-center gap-2 font-semibold text-base tracking-tight"
          >
            <Logo size={20} />
            Toolcharter
          </Link>
          <IconButton
            icon={menuOpen ? X : MenuIcon}
            label="Menu"
            aria-expanded={menuOpen}
            onClick={() => setMenuOpen(!menuOpen)}
            className="md:hidden"
          />
        </div>
        <div className={clsx("flex min-h-0 flex-1 flex-col", !menuOpen && "max-md:hidden")}>
          <Sidebar onSearch={search} onNavigate={() => setMenuOpen(false)} />
        </div>
      </header>
      <main
        id="main"
        className={clsx(
          "flex min-h-0 min-w-0 flex-1 flex-col overflow-clip border-t bg-surface md:my-2 md:mr-2 md:rounded-lg md:border md:shadow-control",
          menuOpen && "max-md:hidden",
        )}
      >
        {children}
      </main>
      {paletteOpen && <CommandPalette onClose={() => setPaletteOpen(false)} />}
    </div>
  );
}
