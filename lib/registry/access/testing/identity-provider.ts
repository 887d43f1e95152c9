import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT } from "jose";

export const CLIENT = { id: "toolcharter", secret: "client-secret" };

/** An OpenID Connect provider that signs in whoever `state.claims` describes, without asking. */
export async function startIdentityProvider() {
  const keys = await generateKeyPair("RS256");
  const strangerKeys = await generateKeyPair("RS256");
  const grants = new Map<string, URLSearchParams>();
  const state = { claims: {}, signsWithWrongKey: false, isDown: false };

  async function exchange(form: URLSearchParams) {
    const grant = grants.get(form.get("code") ?? "");
    grants.delete(form.get("code") ?? "");
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    if (grant?.get("code_challenge") !== challenge || form.get("client_secret") !== CLIENT.secret)
      return undefined;
    const idToken = await new SignJWT({
      iss: issuer,
      aud: CLIENT.id,
      nonce: grant.get("nonce"),
      ...state.claims,
    })
      .setProtectedHeader({ alg: "RS256" })
      .setIssuedAt()
      .setExpirationTime("5m")
      .sign((state.signsWithWrongKey ? strangerKeys : keys).privateKey);
    return { access_token: "access", token_type: "Bearer", id_token: idToken };
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", issuer);
    const send = (body?: object) =>
      response
        .writeHead(body ? 200 : 400, { "content-type": "application/json" })
        .end(JSON.stringify(body ?? { error: "invalid_grant" }));

    if (state.isDown) return response.writeHead(503).end();
    if (pathname === "/keys") return send({ keys: [await exportJWK(keys.publicKey)] });
    if (pathname === "/token")
      return send(await exchange(new URLSearchParams(await text(request))));
    if (pathname === "/authorize") {
      const code = randomUUID();
      grants.set(code, searchParams);
      const answer = new URLSearchParams({ code, state: searchParams.get("state") ?? "" });
      return response
        .writeHead(302, { location: `${searchParams.get("redirect_uri")}?${answer}` })
        .end();
    }
    send({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/keys`,
      id_token_signing_alg_values_supported: ["RS256"],
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { issuer, state, close: () => server.close().closeAllConnections() };
}
