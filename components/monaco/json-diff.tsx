"use client";

import dynamic from "next/dynamic";
import { CodePlaceholder } from "./code-placeholder";

/** Two JSON texts compared, as tall as its content. Monaco is fetched when the first is shown. */
export const JsonDiff = dynamic(
  () => import("./json-diff-view").then((module) => module.JsonDiffView),
  { ssr: false, loading: CodePlaceholder },
);
