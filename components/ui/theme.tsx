"use client";

import { createContext, type ReactNode, useMemo, useState } from "react";
import { THEME_COOKIE, type Theme } from "./theme-choice";
import { useMediaQuery } from "./use-media-query";
import { useProvided } from "./use-provided";

interface ThemeState {
  theme: Theme;
  /** What is on screen, for parts that cannot follow CSS, such as Monaco. */
  resolved: "light" | "dark";
  setTheme: (theme: Theme) => void;
}

const ONE_YEAR_IN_SECONDS = 365 * 24 * 60 * 60;
const ThemeContext = createContext<ThemeState | undefined>(undefined);

export function ThemeProvider(props: { initial: Theme; children: ReactNode }): ReactNode {
  const [theme, setChoice] = useState(props.initial);
  const system = useMediaQuery("(prefers-color-scheme: dark)") ? "dark" : "light";

  const state = useMemo((): ThemeState => {
    function setTheme(next: Theme): void {
      document.documentElement.dataset.theme = next;
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
      document.cookie = `${THEME_COOKIE}=${next}; path=/; max-age=${ONE_YEAR_IN_SECONDS}; samesite=lax`;
      setChoice(next);
    }
    return { theme, resolved: theme === "system" ? system : theme, setTheme };
  }, [theme, system]);

  return <ThemeContext value={state}>{props.children}</ThemeContext>;
}

export function useTheme(): ThemeState {
  return useProvided(ThemeContext);
}
