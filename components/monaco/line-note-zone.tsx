import type { editor } from "monaco-editor/editor";
import { type ReactNode, useEffect, useId, useState } from "react";
import { createPortal } from "react-dom";
import { createRangeFinder } from "./ranges";

interface LineNoteZoneProps {
  host: editor.ICodeEditor;
  pointer: string;
  /** The note is placed again when this changes. */
  text: string;
  children: ReactNode;
}

/**
 * Shows content under a line. Monaco's view zones are hidden from screen readers and lie beneath
 * the text, so a zone only makes the room, and an overlay that follows it holds the content.
 */
export function LineNoteZone({ host, pointer, text, children }: LineNoteZoneProps): ReactNode {
  const id = useId();
  const [overlay] = useState(() => document.createElement("div"));
  const [isAttached, setAttached] = useState(false);

  useEffect(() => {
    const model = host.getModel();
    if (!model) return;
    const zone: editor.IViewZone = {
      afterLineNumber: createRangeFinder(model)(pointer).startLineNumber,
      heightInPx: 1,
      domNode: document.createElement("div"),
      showInHiddenAreas: true,
      onDomNodeTop: (top) => overlay.style.setProperty("top", `${top}px`),
    };
    let zoneId = "";
    host.changeViewZones((zones) => {
      zoneId = zones.addZone(zone);
    });
    overlay.className = "line-note";
    const widget = { getId: () => id, getDomNode: () => overlay, getPosition: () => null };
    host.addOverlayWidget(widget);
    setAttached(true);

    const observer = new ResizeObserver(() => {
      zone.heightInPx = overlay.offsetHeight;
      host.changeViewZones((zones) => zones.layoutZone(zoneId));
    });
    observer.observe(overlay);
    return () => {
      observer.disconnect();
      host.removeOverlayWidget(widget);
      host.changeViewZones((zones) => zones.removeZone(zoneId));
    };
  }, [host, id, overlay, pointer, text]);

  // Content that takes the focus as it mounts must be in the document by then.
  return isAttached && createPortal(children, overlay);
}
