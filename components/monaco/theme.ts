import { editor } from "monaco-editor/editor";

export const THEME_NAME = "toolcharter";

/** Keeps Monaco in the page's colours, whether the system or the user changes them. */
export function followPageTheme(): void {
  applyTheme();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyTheme);
  new MutationObserver(applyTheme).observe(document.documentElement, {
    attributeFilter: ["data-theme"],
  });
}

/** Monaco takes only hexadecimal colours, so the browser is asked what a token resolves to. */
function colorOf(token: string): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--color-${token})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  const digits = channels
    .slice(0, 3)
    .map((channel) => Number(channel).toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
}

function applyTheme(): void {
  const surface = colorOf("surface");
  const isDark = surface < "#800000";
  editor.defineTheme(THEME_NAME, {
    base: isDark ? "vs-dark" : "vs",
    inherit: true,
    rules: [
      { token: "string.key.json", foreground: colorOf("ink") },
      { token: "string.value.json", foreground: colorOf("success") },
      { token: "number", foreground: colorOf("accent") },
      { token: "keyword.json", foreground: colorOf("accent") },
      { token: "delimiter", foreground: colorOf("muted") },
      { token: "comment", foreground: colorOf("faint") },
    ],
    colors: {
      focusBorder: colorOf("accent"),
      "editor.background": surface,
      "editor.foreground": colorOf("ink"),
      "editor.lineHighlightBackground": colorOf("sunken"),
      "editor.lineHighlightBorder": "#00000000",
      "editor.selectionBackground": `${colorOf("accent-solid")}38`,
      "editor.inactiveSelectionBackground": `${colorOf("accent-solid")}20`,
      "editorLineNumber.foreground": colorOf("faint"),
      "editorLineNumber.activeForeground": colorOf("ink"),
      "editorIndentGuide.background1": colorOf("line"),
      "editorIndentGuide.activeBackground1": colorOf("line-strong"),
      ...Object.fromEntries(
        [1, 2, 3].map((level) => [`editorBracketHighlight.foreground${level}`, colorOf("muted")]),
      ),
      "editorBracketMatch.background": colorOf("hover"),
      "editorBracketMatch.border": "#00000000",
      "editor.findMatchHighlightBackground": `${colorOf("accent-solid")}28`,
      "scrollbarSlider.background": `${colorOf("faint")}40`,
      "scrollbarSlider.hoverBackground": `${colorOf("faint")}70`,
      "editorActionList.foreground": colorOf("ink"),
      "editorActionList.focusForeground": colorOf("ink"),
      "editorActionList.focusBackground": colorOf("accent-soft"),
      "editorError.foreground": colorOf("danger"),
      "editorWarning.foreground": colorOf("warning"),
      "editorInfo.foreground": colorOf("faint"),
      "editorWidget.background": colorOf("raised"),
      "editorWidget.border": colorOf("line-strong"),
      "editorSuggestWidget.selectedBackground": colorOf("accent-soft"),
      "editorSuggestWidget.selectedForeground": colorOf("ink"),
      "editorSuggestWidget.selectedIconForeground": colorOf("ink"),
      "editorSuggestWidget.focusHighlightForeground": colorOf("accent"),
      "diffEditor.insertedLineBackground": colorOf("success-soft"),
      "diffEditor.insertedTextBackground": `${colorOf("success")}1c`,
      "diffEditor.removedLineBackground": colorOf("danger-soft"),
      "diffEditor.removedTextBackground": `${colorOf("danger")}1c`,
      "diffEditor.diagonalFill": colorOf("line"),
      "diffEditor.unchangedRegionBackground": colorOf("sunken"),
      "diffEditor.unchangedRegionForeground": colorOf("muted"),
      "diffEditor.unchangedRegionShadow": "#00000000",
    },
  });
  editor.setTheme(THEME_NAME);
}
