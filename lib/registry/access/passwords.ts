import type { Transaction } from "../../db/database.ts";

/** Better Auth's name for an account that holds a password. */
export const PASSWORD_PROVIDER = "credential";

/** Takes a hash, since making one is too slow for a transaction. */
export async function setPasswordHash(
  tx: Transaction,
  memberId: string,
  password: string,
): Promise<void> {
  const account = { providerId: PASSWORD_PROVIDER, accountId: memberId };
  await tx.account.upsert({
    where: { providerId_accountId: account },
    create: { ...account, userId: memberId, password },
    update: { password },
  });
}
