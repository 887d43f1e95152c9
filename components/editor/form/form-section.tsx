import { Plus } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Section } from "@/components/ui/section";

export function anchorOf(title: string): string {
  return `form-${title.toLowerCase()}`;
}

export function FormPage({ children }: { children: ReactNode }): ReactNode {
  return <div className="mx-auto flex max-w-3xl flex-col gap-9 px-5 pt-5 pb-16">{children}</div>;
}

export function FormSection(props: ComponentProps<typeof Section>): ReactNode {
  return (
    <div id={anchorOf(props.title)} tabIndex={-1} className="scroll-mt-4 outline-none">
      <Section {...props} className="[&>:first-child]:mb-3" />
    </div>
  );
}

/** The last row of a list, which adds to it. */
export function AddRow({ children, ...rest }: ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      className="flex h-9 w-full items-center gap-2 px-2.5 font-medium text-muted text-xs -outline-offset-2 hover:bg-sunken hover:text-ink"
      {...rest}
    >
      <Plus className="size-3.5" />
      {children}
    </button>
  );
}
