import { describe, expect, it } from "vitest";
import {
  createChange,
  getChange,
  getDraft,
  publishChange,
  saveEdit,
} from "@/lib/api/operations/changes";
import { sharedRegistry } from "@/lib/api/testing/registry";
import { createBackupStore } from "./backup";
import { DraftSession } from "./draft-session";

const site = sharedRegistry();

async function publish(name, changes = {}) {
  const document = {
    name,
    title: "Title",
    description: "Words.",
    inputSchema: { type: "object" },
    ...changes,
  };
  const edits = [{ kind: "tool", server: "shop", name, document }];
  const { changeRequest: number } = await site.admin.call(createChange, { edits });
  await site.admin.call(publishChange, { number });
}

function createStorage() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** A tab whose connection can lose requests, or only their answers. */
async function openTab(name, storage = createStorage()) {
  const network = { loses: undefined };
  async function call(operation, input) {
    if (network.loses === "requests") throw new TypeError("Failed to fetch");
    const output = await site.admin.call(operation, input);
    if (network.loses === "answers" && operation.method !== "GET")
      throw new TypeError("Failed to fetch");
    return output;
  }
  const saved = () => site.admin.call(getDraft, { key: `tool:shop/${name}` });
  const session = new DraftSession({
    client: { call },
    subject: { kind: "tool", server: "shop", name },
    remote: await saved(),
    backups: createBackupStore(storage, name),
    exclusively: (work) => work(),
  });
  session.restore();
  const edit = (from, to) => {
    session.type(session.getState().text.replace(from, to));
    return session.save();
  };
  return { session, network, edit, saved, state: session.getState };
}

/** Applies a fix that brings a shared type with it. */
async function extract(tab, name) {
  const before = tab.state().text;
  const after = before.replace("Title", "Fixed");
  tab.session.type(after);
  await tab.session.addDocuments([{ kind: "type", name, document: { type: "string" } }], before);
  const goTo = (text) => {
    tab.session.type(text);
    return tab.session.save();
  };
  return { undo: () => goTo(before), redo: () => goTo(after) };
}

async function savedType(name) {
  return (await site.admin.call(getDraft, { key: `type:${name}` })).edit;
}

describe("what a fix adds to a draft", () => {
  it("goes with an undo, comes back with a redo, and goes with the draft", async () => {
    await publish("undone");
    const tab = await openTab("undone");
    const { undo, redo } = await extract(tab, "Undone");
    expect(await savedType("Undone")).not.toBeNull();
    await undo();
    expect(await savedType("Undone")).toBeNull();
    await redo();
    expect(await savedType("Undone")).not.toBeNull();

    const number = await tab.session.savedChange();
    await tab.session.discard();
    expect((await site.admin.call(getChange, { number })).status).toBe("closed");
  });

  it("stays once it has been edited", async () => {
    await publish("built_on");
    const tab = await openTab("built_on");
    const { undo } = await extract(tab, "BuiltOn");
    const place = { kind: "type", name: "BuiltOn", number: await tab.session.savedChange() };
    const { revision } = await savedType("BuiltOn");
    await site.admin.call(saveEdit, { ...place, revision, document: { type: "number" } });
    await undo();
    expect((await savedType("BuiltOn")).text).toContain("number");
  });

  it("survives a lost connection and a reload", async () => {
    await publish("fixed_offline");
    const storage = createStorage();
    const offline = await openTab("fixed_offline", storage);
    offline.network.loses = "requests";
    await extract(offline, "FixedOffline");
    await (await openTab("fixed_offline", storage)).session.save();
    expect(await savedType("FixedOffline")).not.toBeNull();
    expect(storage.length).toBe(0);
  });
});

describe("a draft session", () => {
  it("saves half-typed text, and keeps no backup of what is saved", async () => {
    await publish("half_typed");
    const storage = createStorage();
    const tab = await openTab("half_typed", storage);
    await tab.edit('"Title",', "Ti");
    expect((await tab.saved()).edit.text).toContain('"title": Ti\n');
    expect(storage.length).toBe(0);
  });

  it("hands what was typed offline to the next visit, which merges it with newer saves", async () => {
    await publish("offline");
    const storage = createStorage();
    const [offline, elsewhere] = [await openTab("offline", storage), await openTab("offline")];
    offline.network.loses = "requests";
    await offline.edit("Title", "Typed offline");
    expect(offline.state().status).toBe("offline");
    await elsewhere.edit("Words.", "Other words.");

    const reloaded = await openTab("offline", storage);
    await reloaded.session.save();
    expect(JSON.parse((await reloaded.saved()).edit.text)).toMatchObject({
      title: "Typed offline",
      description: "Other words.",
    });
  });

  it("does not take its own save for a conflict when the answer was lost", async () => {
    await publish("lost_answer");
    const tab = await openTab("lost_answer");
    tab.network.loses = "answers";
    await tab.edit("Title", "One");
    const { change } = await tab.saved();
    tab.network.loses = undefined;
    await tab.edit("One", "Two");
    expect(tab.state().status).toBe("saved");
    expect(await tab.saved()).toMatchObject({
      change: { number: change.number },
      edit: { text: expect.stringContaining("Two") },
    });
  });

  it("never overwrites another tab's edit of the same place", async () => {
    await publish("clash");
    const [first, second] = [await openTab("clash"), await openTab("clash")];
    await first.edit("Title", "First");
    await second.edit("Title", "Second");
    expect(second.state()).toMatchObject({
      status: "conflict",
      text: expect.stringContaining("Second"),
    });
    expect((await second.saved()).edit.text).toContain("First");

    await second.session.resolveConflict("theirs");
    expect(second.state()).toMatchObject({ status: "saved", text: first.state().text });
  });

  it("brings in a version that was published meanwhile", async () => {
    await publish("moved");
    const tab = await openTab("moved");
    await tab.edit("Title", "Mine");
    await publish("moved", { description: "Newer words." });
    await tab.session.refresh();
    expect(tab.state().remote.edit.baselineMoved).toBe(true);

    expect(await tab.session.updateFromPublished()).toBe(true);
    expect(JSON.parse(tab.state().text)).toMatchObject({
      title: "Mine",
      description: "Newer words.",
    });
    expect(tab.state().remote.edit.baselineMoved).toBe(false);
  });

  it("closes a draft whose only edit is discarded, and starts another on the next edit", async () => {
    await publish("discarded");
    const tab = await openTab("discarded");
    const published = tab.state().text;
    await tab.edit("Title", "Regretted");
    const number = await tab.session.savedChange();
    await tab.session.discard();
    expect(tab.state().text).toBe(published);
    expect((await site.admin.call(getChange, { number })).status).toBe("closed");

    await tab.edit("Title", "Second thoughts");
    expect(await tab.session.savedChange()).toBeGreaterThan(number);
  });
});
