import type { Logger } from "pino";
import type { Manifest } from "../../engine/manifest/manifest.ts";
import { ServedTool } from "./served-tool.ts";

/** The part of a manifest that a gateway needs. */
export type Release = Pick<Manifest, "name" | "epoch" | "release" | "tools">;

/** Feeds a catalogue until the signal fires. It resolves once the first attempt to load is over. */
export type ManifestSource = (
  catalogue: Catalogue,
  log: Logger,
  stopping: AbortSignal,
) => Promise<void>;

/** The tools being served. A call keeps the tool that it began with across a new release. */
export class Catalogue {
  current?: Release;
  tools: ReadonlyMap<string, ServedTool> = new Map();

  constructor(
    private readonly log: Logger,
    private readonly onRelease: (tools: ServedTool[]) => void,
  ) {}

  /** Serves a release, unless it is lower than the one being served. */
  offer(next: Release): boolean {
    const { name, epoch, release } = next;
    const order = this.current ? epoch - this.current.epoch || release - this.current.release : 0;
    if (order < 0) {
      const serving = this.current?.release;
      this.log.warn({ manifest: name, epoch, release, serving }, "Ignored an older release");
      return false;
    }
    const tools = next.tools.map((definition) => new ServedTool(definition, name));
    this.current = next;
    this.tools = new Map(tools.map((tool) => [tool.name, tool]));
    this.log.info({ manifest: name, epoch, release, tools: tools.length }, "Serving a release");
    this.onRelease(tools);
    return true;
  }
}
