import { Editor } from "@monaco-editor/react";
import { editor } from "monaco-editor/editor";
import {
  type ReactNode,
  useEffect,
  useId,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { CodePlaceholder } from "./code-placeholder";
import { showMarkers } from "./markers";
import { BASE_OPTIONS, releaseTabOnEscape } from "./monaco";
import { sharedTypesOfModel } from "./providers";
import { createRangeFinder, editTowards } from "./ranges";
import { THEME_NAME } from "./theme";
import type { JsonEditorProps } from "./types";

/** Outside edits that follow each other faster than this, as typing in a form does, undo as one. */
const UNDO_PAUSE_MS = 600;
/** Placing markers parses the text again, which must not delay the verdict on a keystroke. */
const MARKER_DELAY_MS = 60;
const PADDING = 8;

export function JsonEditorView({
  value,
  onChange,
  label,
  kind = "data",
  shared,
  markers,
  maxLines,
  ref,
}: JsonEditorProps): ReactNode {
  const id = useId();
  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  const [contentHeight, setContentHeight] = useState(
    value.split("\n").length * BASE_OPTIONS.lineHeight,
  );
  const outsideEdit = useRef({ isApplying: false, time: 0 });
  const model = instance?.getModel();
  const isCompact = maxLines !== undefined;

  // A passive effect could run after the next keystroke, and would then take it back.
  useLayoutEffect(() => {
    const text = value.replace(/\r\n?/g, "\n");
    if (!model || model.getValue() === text) return;
    if (performance.now() - outsideEdit.current.time > UNDO_PAUSE_MS) model.pushStackElement();
    outsideEdit.current = { isApplying: true, time: performance.now() };
    model.pushEditOperations(null, [editTowards(model, text)], () => null);
    outsideEdit.current.isApplying = false;
  }, [model, value]);

  useEffect(() => {
    if (model && kind !== "data") sharedTypesOfModel.set(model, shared ?? {});
  }, [model, kind, shared]);

  useEffect(() => {
    const timer = setTimeout(() => model && showMarkers(model, markers ?? []), MARKER_DELAY_MS);
    return () => clearTimeout(timer);
  }, [model, markers]);

  useImperativeHandle(
    ref,
    () => ({
      reveal: (at) => {
        if (!instance || !model) return;
        const range = createRangeFinder(model)(at);
        instance.setSelection(range);
        instance.revealRangeInCenterIfOutsideViewport(range);
        instance.focus();
      },
      focus: () => instance?.focus(),
      goToNextMarker: () => instance?.trigger("page", "editor.action.marker.next", undefined),
      undo: () => model?.undo(),
      redo: () => model?.redo(),
    }),
    [instance, model],
  );

  const options = useMemo(
    (): editor.IStandaloneEditorConstructionOptions =>
      ({
        ...BASE_OPTIONS,
        ariaLabel: `${label}. Press Escape, then Tab, to leave.`,
        tabSize: 2,
        padding: { top: PADDING, bottom: PADDING },
        quickSuggestions: { other: true, strings: true },
        wordBasedSuggestions: "off",
        renderLineHighlightOnlyWhenFocus: true,
        "bracketPairColorization.enabled": false,
        ...(isCompact && {
          lineNumbers: "off",
          folding: false,
          lineDecorationsWidth: 12,
          overviewRulerLanes: 0,
          scrollbar: { ...BASE_OPTIONS.scrollbar, alwaysConsumeMouseWheel: false },
        }),
      }) as editor.IStandaloneEditorConstructionOptions,
    [label, isCompact],
  );

  const handleMount = (mounted: editor.IStandaloneCodeEditor): void => {
    // Offsets count one character for a line break, on every system.
    mounted.getModel()?.setEOL(editor.EndOfLineSequence.LF);
    releaseTabOnEscape(mounted);
    if (isCompact) {
      mounted.onDidContentSizeChange((size) => setContentHeight(size.contentHeight));
      setContentHeight(mounted.getContentHeight());
    }
    setInstance(mounted);
  };

  const maxHeight = (maxLines ?? 0) * BASE_OPTIONS.lineHeight + 2 * PADDING;
  return (
    <Editor
      defaultValue={value}
      defaultLanguage="json"
      defaultPath={`inmemory://editor/${encodeURIComponent(id)}/${kind}.json`}
      theme={THEME_NAME}
      height={isCompact ? Math.min(contentHeight, maxHeight) : "100%"}
      loading={<CodePlaceholder />}
      options={options}
      onMount={handleMount}
      onChange={(text) => outsideEdit.current.isApplying || onChange(text ?? "")}
    />
  );
}
