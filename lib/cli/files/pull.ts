import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import path from "node:path";
import { type Subject, subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import { getOwn, setOwn } from "../../engine/json/value.ts";
import { CommandError } from "../command.ts";
import {
  BASELINE_FILE,
  baselineOf,
  documentAsPulled,
  readBaseline,
  writeBaseline,
} from "./baseline.ts";
import { SERVER_FILE, SHARED_FILE, stemOf } from "./layout.ts";
import { readObject, readWorkspace } from "./workspace.ts";
import { FileNamer, writeJson } from "./write.ts";

export interface Snapshot {
  release: number;
  documents: (Subject & { key: string; baseline: string; document: unknown })[];
}

export interface PullOutcome {
  written: string[];
  deleted: string[];
  /** Edited here and not in the registry, and so left as they are. */
  kept: string[];
  /** Edited both here and in the registry. Each keeps its old baseline, so a push merges or refuses. */
  conflicts: string[];
}

interface Local {
  document: unknown;
  /** Undefined for a type, and for a tool that shares its file with others. */
  file?: string;
  /** The file that it was read from, which no new document may be written over. */
  source?: string;
}

function readLocals(
  folder: string,
  baselines: Record<string, string>,
  force: boolean,
): Map<string, Local> {
  const locals = new Map<string, Local>();
  if (!existsSync(path.join(folder, SHARED_FILE))) return locals;
  const { servers, shared, toolsets, toolsetFiles, rejected } = readWorkspace(folder);
  const [unreadable] = rejected;
  if (unreadable && !force) {
    throw new CommandError(
      `${unreadable.file}: ${unreadable.message} Mend it, or pass --force to replace it.`,
      1,
      { rejected },
    );
  }
  const add = (subject: Subject, document: unknown, file?: string, source = file): unknown =>
    locals.set(subjectKey(subject), { document, file, source });
  for (const [name, schema] of Object.entries(shared.$defs)) add({ kind: "type", name }, schema);
  for (const file of toolsetFiles) {
    const name = stemOf(file);
    add({ kind: "toolset", name }, toolsets[name], file);
  }
  for (const { name: server, settings, tools } of servers) {
    if (settings)
      add({ kind: "server", name: server }, settings, path.join(folder, server, SERVER_FILE));
    for (const tool of tools) {
      const subject = { kind: "tool", server, name: tool.contract.name } as const;
      const isOwnFile = tool.pointer === "" && tool.file.endsWith(".json");
      add(
        subject,
        documentAsPulled(tool, getOwn(baselines, subjectKey(subject))),
        isOwnFile ? tool.file : undefined,
        tool.file,
      );
    }
  }
  return locals;
}

/** Without a shared.json this is not yet a registry folder, and its files are not ours to replace. */
function assertNothingInTheWay(folder: string, { documents }: Snapshot): void {
  if (existsSync(path.join(folder, SHARED_FILE))) return;
  const namer = new FileNamer();
  const files = documents
    .filter(({ kind }) => !kind.startsWith("type"))
    .map((subject) => path.join(folder, namer.fileFor(subject)));
  const taken = files.find((file) => existsSync(file));
  if (taken) throw new CommandError(`This would replace ${taken}. Pass --force to do so.`, 1);
}

/** A registry folder inside another would be read as a server, with its tools too deep. */
function assertNotInsidePulled(folder: string): void {
  const parent = path.join(folder, "..");
  const isPulled = (place: string): boolean => existsSync(path.join(place, BASELINE_FILE));
  if (isPulled(folder) || !isPulled(parent)) return;
  throw new CommandError(`${folder} is inside a registry folder. Pull into ${parent} instead.`);
}

/** Brings a registry folder up to a snapshot. Work that was not pushed is lost only by `force`. */
export function pullInto(
  folder: string,
  snapshot: Snapshot,
  { force = false, server }: { force?: boolean; server?: string },
): PullOutcome {
  assertNotInsidePulled(folder);
  if (!force) assertNothingInTheWay(folder, snapshot);
  const { baselines = {}, pushed = {} } = readBaseline(folder) ?? {};
  const locals = readLocals(folder, baselines, force);
  const remotes = new Map(
    snapshot.documents
      .filter(({ kind }) => kind !== "type-owners")
      .map((remote) => [remote.key, remote]),
  );
  const isInScope = (key: string): boolean => {
    const subject = subjectOfKey(key);
    return (
      server === undefined ||
      subject.kind === "type" ||
      (subject.kind !== "toolset" && (subject.server ?? subject.name) === server)
    );
  };
  const files = new FolderWriter(folder, locals);
  const outcome: PullOutcome = { written: [], deleted: [], kept: [], conflicts: [] };

  for (const key of new Set([...remotes.keys(), ...Object.keys(baselines).filter(isInScope)])) {
    const [local, remote] = [locals.get(key), remotes.get(key)];
    const mine = local && baselineOf(local.document);
    const isEdited = mine !== undefined && mine !== baselines[key] && mine !== remote?.baseline;
    if (remote && pushed[key]?.includes(remote.baseline)) baselines[key] = remote.baseline;
    const isStuck = local && !local.file && !key.startsWith("type:") && mine !== remote?.baseline;
    if ((isEdited && !force) || isStuck) {
      outcome[remote?.baseline === baselines[key] ? "kept" : "conflicts"].push(key);
      continue;
    }
    if (remote) baselines[key] = remote.baseline;
    else delete baselines[key];
    delete pushed[key];
    if (mine === remote?.baseline) continue;
    outcome[remote ? "written" : "deleted"].push(key);
    files.set(key, remote?.document);
  }
  files.finish();
  writeBaseline(folder, { format: 1, release: snapshot.release, baselines, pushed });
  return outcome;
}

class FolderWriter {
  private readonly types: Record<string, unknown> = {};
  private readonly namer: FileNamer;
  private haveTypesChanged = false;

  constructor(
    private readonly folder: string,
    private readonly locals: ReadonlyMap<string, Local>,
  ) {
    this.namer = new FileNamer(
      [...locals.values()].flatMap(({ source }) => (source ? [path.relative(folder, source)] : [])),
    );
    for (const [key, { document }] of locals) {
      const { kind, name } = subjectOfKey(key);
      if (kind === "type") setOwn(this.types, name, document);
    }
  }

  /** Writes a document, or deletes it when there is none. */
  set(key: string, document: unknown): void {
    const subject = subjectOfKey(key);
    if (subject.kind === "type") {
      setOwn(this.types, subject.name, document);
      this.haveTypesChanged = true;
      return;
    }
    const file = this.locals.get(key)?.file ?? path.join(this.folder, this.namer.fileFor(subject));
    if (document !== undefined) {
      writeJson(file, document);
      return;
    }
    rmSync(file, { force: true });
    if (readdirSync(path.dirname(file)).length === 0) rmdirSync(path.dirname(file));
  }

  finish(): void {
    const file = path.join(this.folder, SHARED_FILE);
    if (!existsSync(file)) writeJson(file, { $defs: this.types });
    else if (this.haveTypesChanged) writeJson(file, { ...readObject(file), $defs: this.types });
  }
}
