import { DiffEditor } from "@monaco-editor/react";
import { editor, type IDisposable, KeyCode, Range } from "monaco-editor/editor";
import {
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useState,
} from "react";
import { CodePlaceholder } from "./code-placeholder";
import { LineNoteZone } from "./line-note-zone";
import { showMarkers } from "./markers";
import { BASE_OPTIONS } from "./monaco";
import { pointerOfLine } from "./ranges";
import { THEME_NAME } from "./theme";
import type { DiffSide, JsonDiffProps } from "./types";

/** A taller diff scrolls inside itself, since Monaco draws every line that is in its box. */
const MAX_HEIGHT = 2400;

export function JsonDiffView({
  before,
  after,
  label,
  layout,
  markers,
  annotations = [],
  onComment,
}: JsonDiffProps): ReactNode {
  const [instance, setInstance] = useState<editor.IStandaloneDiffEditor>();
  const [height, setHeight] = useState(160);
  const takesComments = onComment !== undefined;

  useEffect(() => {
    const models = instance?.getModel();
    if (!models) return;
    showMarkers(models.original, markers?.filter(({ side }) => side === "before") ?? []);
    showMarkers(models.modified, markers?.filter(({ side }) => side === "after") ?? []);
  }, [instance, markers, before, after]);

  // The wrapper would dispose of the models before the editor lets go of them, which makes Monaco
  // throw. It is told to keep them, since it can also be unmounted before it hands over `instance`.
  useLayoutEffect(
    () => () => {
      const models = instance?.getModel();
      instance?.setModel(null);
      models?.original.dispose();
      models?.modified.dispose();
    },
    [instance],
  );

  const comment = useEffectEvent((side: DiffSide, pointer: string) => onComment?.(side, pointer));
  useEffect(() => {
    if (!instance || !takesComments) return;
    const listeners = [
      ...offerComments(instance.getOriginalEditor(), (pointer) => comment("before", pointer)),
      ...offerComments(instance.getModifiedEditor(), (pointer) => comment("after", pointer)),
    ];
    return () => {
      for (const listener of listeners) listener.dispose();
    };
  }, [instance, takesComments]);

  const options = useMemo(
    (): editor.IDiffEditorConstructionOptions => ({
      ...BASE_OPTIONS,
      readOnly: true,
      tabFocusMode: true,
      originalAriaLabel: `${label}, before`,
      modifiedAriaLabel: `${label}, after${takesComments ? ". Press C to comment on a line." : ""}`,
      renderSideBySide: layout === "split",
      useInlineViewWhenSpaceIsLimited: false,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      renderMarginRevertIcon: false,
      renderLineHighlightOnlyWhenFocus: true,
      renderValidationDecorations: "on",
      overviewRulerLanes: 0,
      glyphMargin: takesComments,
      folding: false,
      lineDecorationsWidth: 22,
      diffWordWrap: "on",
      hideUnchangedRegions: { enabled: true, contextLineCount: 4, minimumLineCount: 6 },
      scrollbar: { ...BASE_OPTIONS.scrollbar, alwaysConsumeMouseWheel: false },
    }),
    [label, layout, takesComments],
  );

  // The unified layout turns off wrapping in the older text, and Monaco never turns it back on.
  useEffect(() => {
    if (layout === "split")
      instance?.getOriginalEditor().updateOptions({ wordWrapOverride2: "inherit" });
  }, [instance, layout]);

  const handleMount = (mounted: editor.IStandaloneDiffEditor): void => {
    const newer = mounted.getModifiedEditor();
    const fit = (): void => setHeight(Math.min(newer.getContentHeight(), MAX_HEIGHT));
    newer.onDidContentSizeChange(fit);
    fit();
    // Monaco drops the labels that it was created with.
    mounted.updateOptions(options);
    setInstance(mounted);
  };

  // Monaco shows an empty text as a changed line. A blank line that both sides end on is no change.
  const isOneSided = before === "" || after === "";
  const padded = (text: string): string => (isOneSided ? `${text}${text && "\n"} ` : text);
  return (
    <>
      <DiffEditor
        className={isOneSided ? "one-sided-diff" : undefined}
        original={padded(before)}
        modified={padded(after)}
        keepCurrentOriginalModel
        keepCurrentModifiedModel
        language="json"
        theme={THEME_NAME}
        height={height}
        loading={<CodePlaceholder />}
        options={options}
        onMount={handleMount}
      />
      {instance &&
        annotations.map(({ key, side, pointer, content }) => (
          <LineNoteZone
            key={key}
            // A unified diff draws removed lines inside the newer text, so notes go there too.
            host={
              side === "before" && layout === "split"
                ? instance.getOriginalEditor()
                : instance.getModifiedEditor()
            }
            pointer={pointer}
            text={before + after}
          >
            {content}
          </LineNoteZone>
        ))}
    </>
  );
}

function offerComments(
  host: editor.ICodeEditor,
  comment: (pointer: string) => void,
): IDisposable[] {
  const button = host.createDecorationsCollection();
  const showButtonOn = (line?: number): void => {
    const options = { glyphMarginClassName: "comment-glyph" };
    button.set(line ? [{ range: new Range(line, 1, line, 1), options }] : []);
  };
  const commentOn = (line?: number): void => {
    const model = host.getModel();
    if (model && line) comment(pointerOfLine(model, line));
  };
  return [
    host.onMouseMove(({ target }) => showButtonOn(target.position?.lineNumber)),
    host.onMouseLeave(() => showButtonOn()),
    host.onDidChangeCursorPosition(({ position }) => {
      if (host.hasTextFocus()) showButtonOn(position.lineNumber);
    }),
    host.onMouseUp(({ target }) => {
      if (target.type === editor.MouseTargetType.GUTTER_GLYPH_MARGIN) {
        commentOn(target.position.lineNumber);
      }
    }),
    host.onKeyDown((event) => {
      if (!event.equals(KeyCode.KeyC) || !host.hasTextFocus()) return;
      event.preventDefault();
      commentOn(host.getPosition()?.lineNumber);
    }),
  ];
}
