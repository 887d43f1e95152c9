import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { listen } from "../../testing/listen.ts";
import { startTestGateway } from "./gateway.ts";

export const ISSUER = "https://login.example.com";
export const AUDIENCE = "https://tools.example.com/mcp";

/** A gateway that trusts the tokens which `sign` makes. */
export async function startWithIssuer(contracts, config = {}) {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const keyServer = await listen((_request, response) => response.end(keys));
  const issuers = [{ issuer: ISSUER, audience: AUDIENCE, jwksUrl: keyServer.url }];
  const claimsWith = (claims) => ({
    iss: ISSUER,
    aud: AUDIENCE,
    sub: "agent-7",
    exp: Date.now() / 1000 + 600,
    ...claims,
  });
  const sign = (claims, key = privateKey) =>
    new SignJWT(claimsWith(claims)).setProtectedHeader({ alg: "ES256" }).sign(key);
  const gateway = await startTestGateway(contracts, { config: { issuers, ...config } });
  return { ...gateway, sign, claimsWith, keyServer };
}
