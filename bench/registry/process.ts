import { readFileSync } from "node:fs";
import type { Edit } from "../../lib/api/operations/change-shapes.ts";
import { createChange, publishChange } from "../../lib/api/operations/changes.ts";
import { importTools } from "../../lib/api/operations/imports.ts";
import { setUpAdmin } from "../../lib/api/testing/caller.ts";
import { createTestDatabase, TEST_DATABASE_URL } from "../../lib/api/testing/database.ts";
import { TEST_ENV } from "../../lib/api/testing/start.ts";
import { CLI, type Program, runNode, startProgram } from "../command.ts";
import { dataPath } from "../harness.ts";

export const DATABASE = TEST_DATABASE_URL ? "PostgreSQL" : "the embedded database";

export function realServerFile(name: string): string {
  return dataPath("real-tools/servers", `${name}.json`);
}

/** The server with 1,006 tools. */
export const LARGE_SERVER = "gitlab-individual";

export interface BuiltRegistry extends Program {
  admin: Awaited<ReturnType<typeof setUpAdmin>>;
  /** Runs the built command line as the admin, and returns its JSON. */
  run(...words: string[]): Promise<{ changeRequest: number }>;
  publish(edits: Edit[]): Promise<void>;
  importAndPublish(server: string, file: string): Promise<void>;
}

/** The built server, in a process of its own, on an empty database. Its admin publishes alone. */
export async function startBuiltRegistry(): Promise<BuiltRegistry> {
  const database = await createTestDatabase();
  const server = await startProgram([CLI, "serve"], {
    ...TEST_ENV,
    ...database.env,
    TOOLCHARTER_PAGES: "true",
  });
  const admin = await setUpAdmin(server.url);
  const publishOpened = async ({
    changeRequest,
  }: {
    changeRequest: number | null;
  }): Promise<void> => {
    if (changeRequest === null) throw new Error("The benchmark's change changed nothing.");
    await admin.call(publishChange, { number: changeRequest, acceptBreaking: "A benchmark." });
  };
  return {
    ...server,
    admin,
    run: async (...words) =>
      JSON.parse(await runNode([CLI, ...words, "--json"], { env: admin.env })),
    publish: (edits) => admin.call(createChange, { edits }).then(publishOpened),
    importAndPublish: (name, file) =>
      admin
        .call(importTools, { server: name, text: readFileSync(file, "utf8") })
        .then(publishOpened),
    async stop() {
      await server.stop();
      await database.remove();
    },
  };
}
