"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { Page } from "@/components/shell/page";
import { usePathNumber } from "@/components/shell/url-state";
import { ChangeView } from "./change-view";
import { useChange } from "./use-change";

export function ChangePage(): ReactNode {
  const number = usePathNumber();
  const query = useChange(number);
  return (
    <Page
      title={`#${number}`}
      subtitle={query.data?.title}
      parents={[{ label: "Change requests", href: "/changes" }]}
      width="widest"
    >
      <Loaded query={query}>{(change) => <ChangeView key={number} change={change} />}</Loaded>
    </Page>
  );
}
