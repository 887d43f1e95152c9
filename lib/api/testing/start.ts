import { readConfig } from "../../registry/config.ts";
import type { Role } from "../operations/roles.ts";
import { serve } from "../server/serve.ts";
import { addMember, callerOf, SETUP_CODE, setUpAdmin } from "./caller.ts";
import { createTestDatabase } from "./database.ts";

export const TEST_ENV = {
  PORT: "0",
  TOOLCHARTER_PAGES: "false",
  TOOLCHARTER_LOG_LEVEL: "error",
  TOOLCHARTER_SETUP_CODE: SETUP_CODE,
};

export interface TestRegistryOptions {
  env?: Record<string, string | undefined>;
  /** False leaves the registry without its first admin. */
  setUp?: boolean;
}

/** The real server in this process, on an empty database. Benchmarks use it too. */
export async function startTestRegistry({ env, setUp = true }: TestRegistryOptions = {}) {
  const database = await createTestDatabase();
  const { url, registry, close } = await serve(
    readConfig({ ...TEST_ENV, ...database.env, ...env }),
  );
  const admin = (setUp ? await setUpAdmin(url) : undefined) as Awaited<
    ReturnType<typeof setUpAdmin>
  >;
  return {
    url,
    registry,
    admin,
    anonymous: callerOf(url),
    addMember: (role: Role, name?: string) => addMember(admin, role, name),
    withToken: (token: string) => callerOf(url, token),
    async close() {
      await close();
      await database.remove();
    },
  };
}

export type TestRegistry = Awaited<ReturnType<typeof startTestRegistry>>;
