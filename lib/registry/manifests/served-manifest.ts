import { fromManifestTool } from "../../engine/manifest/manifest.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import type { ContractChecks } from "../../engine/validate/checks.ts";
import { compileContract } from "../../engine/validate/contract.ts";
import type { Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { readSettings } from "../settings/settings.ts";
import { latestRelease } from "../store/published.ts";
import { readVersionsWithTypes } from "../store/versions.ts";
import { runTask } from "../worker/pool.ts";
import { type ManifestAddress, readManifestContent } from "./content.ts";
import type { ManifestForm, RenderedManifest } from "./render.ts";

export type ManifestRequest = ManifestAddress & ManifestForm;

/** A manifest, ready to send. */
export class ServedManifest {
  readonly body: Buffer;
  readonly etag: string;
  readonly #places: RenderedManifest["places"];
  readonly #checks = new Map<string, ContractChecks>();

  constructor(
    readonly request: ManifestRequest,
    { bytes, etag, places }: RenderedManifest,
  ) {
    this.body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.etag = etag;
    this.#places = places;
  }

  /** Compiled from the very bytes that gateways get, the first time that a tool is asked for. */
  checksOf(tool: string): ContractChecks {
    const known = this.#checks.get(tool);
    if (known) return known;
    const place = this.#places.get(tool);
    if (!place) throw notFound(`${this.request.name} has no tool named ${excerptOf(tool)}.`);
    const checks = compileContract(
      fromManifestTool(JSON.parse(this.body.toString("utf8", ...place))),
    );
    this.#checks.set(tool, checks);
    return checks;
  }
}

export async function buildManifest(
  registry: Registry,
  request: ManifestRequest,
): Promise<ServedManifest> {
  const { client } = registry.db;
  const { name, environment, release, target, strict } = request;
  if (release !== undefined && release > (await latestRelease(client))) {
    throw notFound(`There is no release ${release}.`);
  }
  const content = await readManifestContent(client, request);
  if (!content) {
    const verb = release === undefined ? "serves" : `served, at release ${release},`;
    throw notFound(
      `The environment ${excerptOf(environment)} ${verb} nothing named ${excerptOf(name)}.`,
    );
  }
  const { epoch } = await readSettings(client);
  const rendered = await runTask(registry, "renderManifest", {
    heading: { name, environment, epoch },
    content,
    versions: await readVersionsWithTypes(client, [...content.tools, ...content.servers]),
    target,
    strict,
  });
  return new ServedManifest(request, rendered);
}
