import { createHash, randomBytes } from "node:crypto";
import type { Queryable } from "../../db/database.ts";

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** A fast hash is enough for secrets that are random: there is no list of likely ones to try. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}

/** Made by whichever replica first asks for it. */
export async function sharedSecret(
  db: Queryable,
  name: "sessions" | "setup-code",
): Promise<string> {
  await db.secret.createMany({ data: { name, value: randomSecret() }, skipDuplicates: true });
  return (await db.secret.findUniqueOrThrow({ where: { name } })).value;
}
