import type { Prisma } from "./generated/client.ts";

/** One connection, outside Prisma, whose adapters cannot run a script that holds a trigger. */
export interface SqlSession {
  rows<Row>(sql: string, parameters?: unknown[]): Promise<Row[]>;
  script(sql: string): Promise<unknown>;
}

/** What differs between the embedded database and PostgreSQL. */
export interface Driver {
  adapter: NonNullable<Prisma.PrismaClientOptions["adapter"]>;
  withSession(work: (session: SqlSession) => Promise<void>): Promise<void>;
  /** True once only a restart can help. */
  hasFailed(): boolean;
  close(): Promise<void>;
}

/** The part of a logger that this layer uses. */
export interface DatabaseLog {
  info(message: string): void;
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
}
