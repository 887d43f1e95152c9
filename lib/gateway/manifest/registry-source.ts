import { hash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { z } from "zod";
import type { Client } from "../../api/client/client.ts";
import { getManifest } from "../../api/operations/manifests.ts";
import type { Catalogue, ManifestSource, Release } from "./catalogue.ts";

interface RegistryManifest {
  client: Client;
  name: string;
  env: string;
  /** Where the last release is kept for a start while the registry is down. */
  folder: string;
}

const LONG_POLL_SECONDS = 25;
const RESPONSE_TIMEOUT_MS = 10_000;
const MIN_POLL_INTERVAL_MS = 250;
const FIRST_FETCH_PATIENCE_MS = 3000;

const releaseShape = z.object({
  name: z.string(),
  epoch: z.number().default(0),
  release: z.number(),
  tools: z.array(z.object({ name: z.string(), inputSchema: z.object({}) })),
});

function parseRelease(text: string): Release {
  const document = JSON.parse(text);
  const checked = releaseShape.safeParse(document);
  if (!checked.success) throw new Error("It is not a manifest.");
  // The tools are served as they came, with their own key order.
  return { ...checked.data, tools: document.tools };
}

/** Follows a manifest by long polling. The registry is never asked on behalf of a call. */
export function registrySource(manifest: RegistryManifest): ManifestSource {
  return async (catalogue, log, stopping) => {
    const follower = new Follower(manifest, catalogue, log, stopping);
    await follower.loadSavedCopy();
    const firstFetch = follower.poll();
    void firstFetch.then(() => follower.follow());
    await Promise.race([firstFetch, sleep(FIRST_FETCH_PATIENCE_MS, undefined, { ref: false })]);
  };
}

class Follower {
  private readonly savedCopy: string;
  private request?: AbortController;
  private etag?: string;
  private lastProblem?: string;

  constructor(
    private readonly manifest: RegistryManifest,
    private readonly catalogue: Catalogue,
    private readonly log: Logger,
    private readonly stopping: AbortSignal,
  ) {
    const { client, name, env, folder } = manifest;
    const address = client.urlOf(getManifest, { name, env });
    this.savedCopy = path.join(folder, `${hash("sha256", address)}.json`);
    stopping.addEventListener("abort", () => this.request?.abort());
  }

  async loadSavedCopy(): Promise<void> {
    try {
      this.catalogue.offer(parseRelease(await readFile(this.savedCopy, "utf8")));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "ENOENT") return;
      this.log.warn({ file: this.savedCopy, reason: message }, "Cannot read the saved manifest");
    }
  }

  async follow(): Promise<void> {
    while (!this.stopping.aborted) await Promise.all([this.poll(), sleep(MIN_POLL_INTERVAL_MS)]);
  }

  async poll(): Promise<void> {
    try {
      await this.fetchNextRelease();
      if (this.lastProblem !== undefined) this.log.info("The registry answers again");
      this.lastProblem = undefined;
    } catch (error) {
      const reason = (error as Error).message;
      if (reason === this.lastProblem || this.stopping.aborted) return;
      this.lastProblem = reason;
      const effect = this.catalogue.current
        ? "the last release stays in force"
        : "calls are refused";
      this.log.warn({ reason }, `Cannot read the manifest from the registry; ${effect}`);
    }
  }

  private async fetchNextRelease(): Promise<void> {
    const { client, name, env } = this.manifest;
    const wait = this.etag && this.lastProblem === undefined ? LONG_POLL_SECONDS : 0;
    const request = new AbortController();
    this.request = request;
    const giveUp = (): void => request.abort(new Error("It did not answer in time."));
    const timer = setTimeout(giveUp, wait * 1000 + RESPONSE_TIMEOUT_MS);
    try {
      const headers = this.etag === undefined ? undefined : { "if-none-match": this.etag };
      const options = { headers, signal: request.signal };
      const response = await client.send(getManifest, { name, env, wait }, options);
      if (response.status === 304) return;
      const text = await response.text();
      const release = parseRelease(text);
      this.etag = response.headers.get("etag") ?? undefined;
      if (this.catalogue.offer(release)) await this.saveCopy(text);
    } finally {
      clearTimeout(timer);
    }
  }

  private async saveCopy(text: string): Promise<void> {
    // Replicas may share the folder, and a crash must leave the old copy or the new one whole.
    const draft = `${this.savedCopy}.${randomUUID()}`;
    try {
      await mkdir(this.manifest.folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, text, { mode: 0o600, flush: true });
      await rename(draft, this.savedCopy);
    } catch (error) {
      const details = { file: this.savedCopy, reason: (error as Error).message };
      this.log.error(details, "Cannot save the manifest; a restart will need the registry");
    }
  }
}
