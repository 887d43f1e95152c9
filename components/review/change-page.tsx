"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { Page } from "@/components/shell/page";
import { usePathValue } from "@/components/shell/url-state";
import { ChangeView } from "./change-view";
import { useChange } from "./use-change";

export function ChangePage(): ReactNode {
  const number = usePathValue("number");
  const query = useChange(Number(number));
  return (
    <Page
      title={`#${number}`}
      parents={[{ label: "Change requests", href: "/changes" }]}
      width="widest"
    >
      <Loaded query={query}>{(change) => <ChangeView key={number} change={change} />}</Loaded>
    </Page>
  );
}
