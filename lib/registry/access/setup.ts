import { hashPassword } from "better-auth/crypto";
import type { setup } from "../../api/operations/access.ts";
import type { ParsedInputOf } from "../../api/operations/define.ts";
import type { Queryable } from "../../db/database.ts";
import type { Registry } from "../context.ts";
import { conflict, forbidden } from "../errors.ts";
import { limitGuesses } from "./attempts.ts";
import { type Joined, join, welcome } from "./join.ts";
import { lockMembers } from "./members.ts";
import { hashSecret, sharedSecret } from "./secrets.ts";
import { startSoloPublishing } from "./solo-publishing.ts";

export async function isSetupNeeded(db: Queryable): Promise<boolean> {
  return (await db.member.findFirst({ select: { id: true } })) === null;
}

export async function assertSetupNeeded(db: Queryable): Promise<void> {
  if (await isSetupNeeded(db)) return;
  throw conflict(
    "already-set-up",
    "This registry is already set up. Sign in, or ask an admin for an invitation.",
  );
}

async function setupCodeOf({ config, db }: Registry): Promise<string> {
  return config.setupCode ?? sharedSecret(db.client, "setup-code");
}

/** The link to print at start, while there is no admin. */
export async function setupLinkOf(registry: Registry): Promise<string | undefined> {
  if (!(await isSetupNeeded(registry.db.client))) return undefined;
  return `${registry.config.publicUrl}/setup?code=${encodeURIComponent(await setupCodeOf(registry))}`;
}

export async function checkSetupCode(
  registry: Registry,
  code: string,
  address: string,
): Promise<void> {
  await assertSetupNeeded(registry.db.client);
  await limitGuesses(registry, { address, target: "setup code" }, async () => {
    // Comparing hashes gives away nothing by the time that it takes.
    if (hashSecret(code) === hashSecret(await setupCodeOf(registry))) return;
    throw forbidden(
      "wrong-setup-code",
      "The setup code is wrong. The registry prints it when it starts.",
    );
  });
}

export async function createFirstAdmin(
  registry: Registry,
  { code, name, email, password, startSession }: ParsedInputOf<typeof setup>,
  address: string,
): Promise<Joined> {
  await checkSetupCode(registry, code, address);
  const passwordHash = await hashPassword(password);
  return registry.db.transaction(async (tx) => {
    await lockMembers(tx);
    await assertSetupNeeded(tx);
    const admin = await join(tx, {
      name,
      email,
      role: "admin",
      passwordHash,
      through: "the setup code",
    });
    await startSoloPublishing(tx, admin, "The first admin is the only member.");
    return welcome(tx, admin, startSession);
  });
}
