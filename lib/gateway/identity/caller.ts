/** Who is calling, as the credential says. Nothing here comes from the request's own claims. */
export interface Caller {
  id: string;
  /** The issuer of the caller's token. Two issuers may use one id for different callers. */
  issuer?: string;
  tenant?: string;
  task?: string;
  scopes: ReadonlySet<string> | "all";
  /** Tells this caller from every other, in counters and sessions. */
  key: string;
}

export function createCaller(fields: Omit<Caller, "key">): Caller {
  return { ...fields, key: JSON.stringify([fields.issuer, fields.id, fields.tenant]) };
}
