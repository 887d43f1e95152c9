import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

interface AccessCardProps {
  title: string;
  lead?: ReactNode;
  footnote?: ReactNode;
  children?: ReactNode;
}

/** The frame of the pages that need no sign-in. */
export function AccessCard({ title, lead, footnote, children }: AccessCardProps): ReactNode {
  return (
    <main className="mx-auto flex max-w-sm flex-col items-center px-4 pt-[14vh] pb-12">
      <Logo size={36} />
      <h1 className="mt-5 text-center font-semibold text-xl tracking-tight">{title}</h1>
      {lead && <p className="wrap-anywhere mt-1.5 text-balance text-center text-muted">{lead}</p>}
      {children && (
        <div className="mt-6 flex w-full flex-col gap-4 rounded-xl border bg-surface p-6 shadow-control">
          {children}
        </div>
      )}
      {footnote && <p className="mt-5 text-balance text-center text-faint text-xs">{footnote}</p>}
    </main>
  );
}
