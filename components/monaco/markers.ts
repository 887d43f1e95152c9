import { editor, MarkerSeverity, type Range } from "monaco-editor/editor";
import { revealInvisible } from "@/lib/engine/text/invisible";
import { createRangeFinder } from "./ranges";
import type { Marker } from "./types";

const SEVERITIES = {
  error: MarkerSeverity.Error,
  warning: MarkerSeverity.Warning,
  info: MarkerSeverity.Info,
};

export interface PlacedMarker {
  marker: Marker;
  range: Range;
}

const placedMarkers = new WeakMap<editor.ITextModel, PlacedMarker[]>();

export function showMarkers(model: editor.ITextModel, markers: readonly Marker[]): void {
  if (markers.length === 0 && markersOf(model).length === 0) return;
  const rangeOf = createRangeFinder(model);
  const placed = markers.map((marker) => ({ marker, range: rangeOf(marker.at) }));
  placedMarkers.set(model, placed);
  editor.setModelMarkers(model, "toolcharter", placed.map(toMarkerData));
}

export function markersOf(model: editor.ITextModel): PlacedMarker[] {
  return placedMarkers.get(model) ?? [];
}

export function toMarkerData({ marker, range }: PlacedMarker): editor.IMarkerData {
  return {
    ...range,
    severity: SEVERITIES[marker.severity],
    message: revealInvisible(marker.message),
    code: marker.code,
  };
}
