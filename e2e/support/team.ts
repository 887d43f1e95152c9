import type { BrowserContext } from "@playwright/test";
import { type Client, createClient } from "../../lib/api/client/client.ts";
import { acceptInvitation, setup, signIn } from "../../lib/api/operations/access.ts";
import type { Edit } from "../../lib/api/operations/change-shapes.ts";
import { createChange, publishChange } from "../../lib/api/operations/changes.ts";
import { createInvitation } from "../../lib/api/operations/members.ts";
import { submitReview } from "../../lib/api/operations/reviews.ts";
import type { Role } from "../../lib/api/operations/roles.ts";
import type { Contract } from "../../lib/engine/contract/types.ts";
import type { RunningRegistry } from "./registry.ts";

export const PASSWORD = "correct horse battery";

export interface Member {
  name: string;
  email: string;
  /** Calls the API with this member's token. */
  api: Client;
  signIn: (context: BrowserContext) => Promise<void>;
}

export interface Team {
  admin: Member;
  author: Member;
  reviewer: Member;
  /** The author opens a change request. Gives its number. */
  propose: (title: string, edits: Edit[]) => Promise<number>;
  /** The reviewer approves a change request, and the author publishes it. */
  release: (number: number) => Promise<void>;
  /** Both of these. */
  publish: (title: string, edits: Edit[]) => Promise<number>;
}

type Address = Pick<RunningRegistry, "url" | "setupCode">;

function memberOf(url: string, name: string, email: string, token: string | null): Member {
  let cookies: Awaited<ReturnType<BrowserContext["cookies"]>> | undefined;
  return {
    name,
    email,
    api: createClient({ baseUrl: url, token: token ?? undefined }),
    async signIn(context) {
      if (cookies) return context.addCookies(cookies);
      await context.request.post(url + signIn.path, {
        data: { email, password: PASSWORD },
        headers: { origin: url },
        failOnStatusCode: true,
      });
      cookies = await context.cookies();
    },
  };
}

export async function createAdmin({ url, setupCode }: Address): Promise<Member> {
  const [name, email] = ["First Admin", "admin@example.com"];
  const input = { code: setupCode, name, email, password: PASSWORD };
  const { token } = await createClient({ baseUrl: url }).call(setup, input);
  return memberOf(url, name, email, token);
}

/** "Bank Reviewer" joins as bank-reviewer@example.com. */
export async function addMember(
  { url }: Address,
  admin: Member,
  name: string,
  role: Role,
): Promise<Member> {
  const email = `${name.toLowerCase().replaceAll(" ", "-")}@example.com`;
  const { code } = await admin.api.call(createInvitation, { email, role });
  const input = { code, name, password: PASSWORD };
  const { token } = await createClient({ baseUrl: url }).call(acceptInvitation, input);
  return memberOf(url, name, email, token);
}

export async function createTeam(registry: Address, admin: Member): Promise<Team> {
  const author = await addMember(registry, admin, "Tool Author", "author");
  const reviewer = await addMember(registry, admin, "Lead Reviewer", "reviewer");

  async function propose(title: string, edits: Edit[]): Promise<number> {
    const { changeRequest } = await author.api.call(createChange, { title, edits });
    if (changeRequest === null) throw new Error(`"${title}" changes nothing.`);
    return changeRequest;
  }

  async function release(number: number): Promise<void> {
    await reviewer.api.call(submitReview, { number, decision: "approve" });
    await author.api.call(publishChange, { number, acceptBreaking: "Every caller is updated." });
  }

  async function publish(title: string, edits: Edit[]): Promise<number> {
    const number = await propose(title, edits);
    await release(number);
    return number;
  }

  return { admin, author, reviewer, propose, release, publish };
}

export function toolEdits(server: string, contracts: Contract[]): Edit[] {
  return contracts.map((document) => ({ kind: "tool", server, name: document.name, document }));
}
