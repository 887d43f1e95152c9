import { excerptOf } from "../../engine/text/phrases.ts";
import type { Actor } from "../context.ts";
import { forbidden } from "../errors.ts";

/** Call it before looking the manifest up, so that a limited token cannot learn which exist. */
export function assertMayReadManifest({ token }: Actor, name: string, environment: string): void {
  if (token?.manifests && !token.manifests.includes(name)) {
    throw forbidden("token-limited", `This token cannot read the manifest ${excerptOf(name)}.`);
  }
  if (token?.environments && !token.environments.includes(environment)) {
    throw forbidden(
      "token-limited",
      `This token cannot read the environment ${excerptOf(environment)}.`,
    );
  }
}
