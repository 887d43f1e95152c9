"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { Tooltip } from "radix-ui";
import { type CSSProperties, type ReactNode, useState } from "react";
import { Toaster } from "sonner";
import { statusOf } from "@/components/api/client";
import { ThemeProvider } from "@/components/ui/theme";
import type { Theme } from "@/components/ui/theme-choice";

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // The registry may be on this machine, so the browser's idea of "offline" says nothing.
      queries: {
        networkMode: "always",
        staleTime: 2000,
        retry: (failures, error) => failures < 2 && (statusOf(error) ?? 500) >= 500,
      },
      mutations: { networkMode: "always" },
    },
  });
}

const TOAST_COLOURS = {
  "--normal-bg": "var(--color-raised)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-line-strong)",
  fontFamily: "inherit",
} as CSSProperties;

export function Providers({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  return (
    <QueryClientProvider client={queryClient}>
      <ThemeProvider initial={theme}>
        <Tooltip.Provider delayDuration={400}>{children}</Tooltip.Provider>
        <Toaster position="bottom-right" style={TOAST_COLOURS} />
      </ThemeProvider>
    </QueryClientProvider>
  );
}
