import { isUnderWay, type RemoteDraft } from "@/components/proposal/remote-draft";
import type { Client } from "@/lib/api/client/client";
import { ApiError } from "@/lib/api/client/error";
import {
  createChange,
  discardEdit,
  getChange,
  getChangeItem,
  getDraft,
  saveEdit,
  updateChange,
} from "@/lib/api/operations/changes";
import { type Subject, subjectKey } from "@/lib/engine/contract/subject";
import { formatDocument, rewriteDocument } from "@/lib/engine/design/document-text";
import { mergeTexts, readText } from "@/lib/engine/design/draft-text";
import { type Addition, followText, type NewDocument, saveAddition, withWanted } from "./additions";
import type { BackupStore } from "./backup";

export interface DraftState {
  text: string;
  /** What the registry holds, as last seen. */
  remote: RemoteDraft;
  status: "saved" | "saving" | "offline" | "refused" | "conflict";
  /** Why the registry refused the last save. */
  refusal?: string;
}

interface SessionOptions {
  client: Client;
  subject: Subject;
  /** The change request that was asked for. Without one, the member's own draft is used. */
  change?: number;
  remote: RemoteDraft;
  backups: BackupStore;
  onSaved?: () => void;
  /** Other documents were added to the change request, or taken out of it. */
  onAdditionsSaved?: () => void;
  /** Keeps other tabs waiting, so that two which start at once share one draft. */
  exclusively: <Result>(work: () => Promise<Result>) => Promise<Result>;
}

const SAVE_DELAY_MS = 500;
const RETRY_DELAY_MS = 3000;
export const CHECKS_WAIT_SECONDS = 30;

/** What is edited while nothing is published or saved, which is how a shared type starts. */
const BLANK = { description: "", type: "string" };

export function textOfRemote({ edit, published }: RemoteDraft): string {
  return edit?.text ?? formatDocument(published ? published.document : BLANK);
}

/**
 * Keeps one editor's text and the registry's copy in step. Text is backed up in the browser until a
 * save is acknowledged, and a save from elsewhere is merged or put to the author, never overwritten.
 */
export class DraftSession {
  readonly #options: SessionOptions;
  readonly #listeners = new Set<() => void>();
  #state: DraftState;
  /** The registry's text that ours grew from. */
  #base: string;
  #sent: string | undefined;
  #additions: Addition[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#base = textOfRemote(options.remote);
    this.#state = { text: this.#base, remote: options.remote, status: "saved" };
  }

  getState = (): DraftState => this.#state;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Takes up whatever an earlier visit could not save. */
  restore(): void {
    const backup = this.#options.backups.adopt();
    if (!backup) return;
    this.#base = backup.base;
    this.#sent = backup.sent;
    this.#additions = backup.additions;
    this.#state = { ...this.#state, text: backup.text };
    this.#reconcile(this.#state.remote);
    this.#saveAfter(0);
  }

  type = (text: string): void => {
    this.#additions = this.#additions.map((addition) => followText(addition, text));
    const isWaiting = this.#state.status === "conflict" || this.#state.status === "offline";
    this.#update(isWaiting ? { text } : { text, status: "saving" });
    this.#saveAfter(SAVE_DELAY_MS);
  };

  /** False when there is unsaved text and the browser has no room for it. */
  backUp(): boolean {
    const { text } = this.#state;
    const additions = this.#additions.filter((addition) => !addition.isSaved);
    const isSaved = text === this.#base && this.#sent === undefined && additions.length === 0;
    try {
      this.#options.backups.write(
        isSaved ? undefined : { text, base: this.#base, sent: this.#sent, additions },
      );
      return true;
    } catch {
      return isSaved;
    }
  }

  /** Saves now. A failure shows in the state, and is retried when that can help. */
  save = (): Promise<void> => {
    clearTimeout(this.#timer);
    this.backUp();
    return this.#inTurn(() => this.#push()).catch((error: unknown) => this.#fail(error));
  };

  /** Takes in what another tab or person has saved. */
  refresh = async (): Promise<void> => {
    await this.#inTurn(() => this.#pull()).catch(() => undefined);
    await this.save();
  };

  resolveConflict(keep: "mine" | "theirs"): Promise<void> {
    this.#base = textOfRemote(this.#state.remote);
    this.#update({ status: "saving", ...(keep === "theirs" && { text: this.#base }) });
    return this.save();
  }

  /** The number of a change request that holds the present text. */
  savedChange(): Promise<number> {
    return this.#inTurn(async () => {
      await this.#push();
      const { remote, status } = this.#state;
      if (status === "conflict") throw new Error("Choose between the two versions first.");
      if (!remote.change || !isUnderWay(remote)) throw new Error("Nothing has been changed yet.");
      return remote.change.number;
    });
  }

  /** Adds documents to the same change request, until the edit made since `before` is undone. */
  addDocuments(documents: NewDocument[], before: string): Promise<void> {
    const after = this.#state.text;
    this.#additions.push({ documents, before, after, isWanted: true, isSaved: false });
    return this.save();
  }

  /** Brings in the version published since this edit began. False when the two clash. */
  async updateFromPublished(): Promise<boolean> {
    const { client, subject } = this.#options;
    const number = await this.savedChange();
    return this.#inTurn(async () => {
      // Until the checks have seen both the last save and the new version, the merge is an old one.
      const { checks } = await client.call(getChange, { number, wait: CHECKS_WAIT_SECONDS });
      if (checks === "running") throw new Error("The checks are still running. Try again shortly.");
      const item = await client.call(getChangeItem, { number, key: subjectKey(subject) });
      if (item.conflicts.length > 0 || item.after === null) return false;
      const { baseline, revision } = item;
      const text = rewriteDocument(this.#base, readText(this.#base).value ?? null, item.after);
      await client.call(saveEdit, { ...subject, number, text, baseline, revision });
      await this.#pull();
      return true;
    });
  }

  /** Drops the edit and what its fixes added, and closes a change request that is left empty. */
  discard(): Promise<void> {
    const { client, subject } = this.#options;
    clearTimeout(this.#timer);
    return this.#inTurn(async () => {
      const { change, edit } = this.#state.remote;
      this.#additions = this.#additions.map((addition) => withWanted(addition, false));
      await this.#pushAdditions();
      if (change && edit) {
        const { number } = change;
        const place = { number, key: subjectKey(subject), revision: edit.revision };
        const { editCount } = await client.call(discardEdit, place);
        if (editCount === 0) await client.call(updateChange, { number, state: "closed" });
      }
      this.#base = this.#state.text;
      this.#sent = undefined;
      await this.#pull();
      this.#options.onSaved?.();
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(() => this.#options.exclusively(work));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #saveAfter(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.save, delayMs);
  }

  async #pull(): Promise<void> {
    const { client, subject, change } = this.#options;
    const key = subjectKey(subject);
    // A draft that has since been proposed is still the one being edited here.
    const followed = change ?? this.#state.remote.change?.number;
    const remote = await client.call(getDraft, { key, change: followed });
    const hasEnded = followed !== undefined && !isUnderWay(remote);
    this.#reconcile(hasEnded ? await client.call(getDraft, { key }) : remote);
  }

  #reconcile(remote: RemoteDraft): void {
    const theirs = textOfRemote(remote);
    if (theirs === this.#sent) this.#base = theirs;
    this.#sent = undefined;
    const text = mergeTexts(this.#base, this.#state.text, theirs);
    if (text === undefined) {
      this.#update({ remote, status: "conflict" });
      return;
    }
    this.#base = theirs;
    this.#update({ remote, text, status: text === theirs ? "saved" : "saving" });
    this.backUp();
  }

  async #push(): Promise<void> {
    const hasNews = (): boolean => this.#state.text !== this.#base;
    // Another tab may have started the draft, and a save that got no answer may have arrived.
    if (this.#sent !== undefined || (hasNews() && !isUnderWay(this.#state.remote)))
      await this.#pull();
    while (hasNews() && this.#state.status !== "conflict") {
      const { text, remote } = this.#state;
      this.#sent = text;
      this.backUp();
      try {
        const saved = await this.#send(text, remote);
        this.#base = text;
        this.#sent = undefined;
        this.#update({ remote: saved });
        this.#options.onSaved?.();
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 409) throw error;
        await this.#pull();
        if (JSON.stringify(this.#state.remote) === JSON.stringify(remote)) throw error;
      }
    }
    if (this.#state.status !== "conflict") {
      await this.#pushAdditions();
      this.#update({ status: hasNews() ? "saving" : "saved", refusal: undefined });
    }
    this.backUp();
  }

  async #pushAdditions(): Promise<void> {
    const { client, onAdditionsSaved } = this.#options;
    const { remote } = this.#state;
    for (const addition of this.#additions.filter(({ isSaved }) => !isSaved)) {
      if (remote.change && isUnderWay(remote))
        await saveAddition(client, remote.change.number, addition);
      // An undo in the meantime has replaced this entry with one that is still to be saved.
      addition.isSaved = true;
      onAdditionsSaved?.();
    }
  }

  async #send(text: string, remote: RemoteDraft): Promise<RemoteDraft> {
    const { client, subject } = this.#options;
    const { change, edit, published } = remote;
    const content = { ...subject, text, ...(!edit && { baseline: published?.baseline ?? null }) };
    const baselineMoved = edit?.baselineMoved ?? false;
    if (change && isUnderWay(remote)) {
      const place = { number: change.number, revision: edit?.revision ?? 0 };
      const { revision } = await client.call(saveEdit, { ...content, ...place });
      return { ...remote, edit: { text, revision, baselineMoved } };
    }
    const created = await client.call(createChange, { draft: true, edits: [content] });
    const { changeRequest: number, revision } = created;
    return {
      published,
      change: number === null ? null : { number, title: "", state: "draft" },
      edit: { text, revision, baselineMoved },
    };
  }

  #fail(error: unknown): void {
    const isRefusal = error instanceof ApiError && error.status < 500 && error.status !== 429;
    if (isRefusal) {
      this.#update({ status: "refused", refusal: error.message });
      return;
    }
    this.#update({ status: "offline" });
    if (this.#listeners.size > 0) this.#saveAfter(RETRY_DELAY_MS);
  }

  #update(changes: Partial<DraftState>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
