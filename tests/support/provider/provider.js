// A real OpenID Connect provider on loopback. It prints its issuer, and ends with its standard input.
//
// The login form takes a subject. POST /test/accounts gives a subject its claims, and optionally `faults`: claims that
// are then falsified in its ID token. POST /test/rotate replaces the signing key.

import { createSign, generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";

import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const accounts = new Map();

const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;

function falsified(idToken, key) {
  const [header, payload] = idToken.split(".");
  const claims = JSON.parse(Buffer.from(payload, "base64url"));
  const { signature, ...faults } = accounts.get(claims.sub).faults ?? {};
  const signed = `${header}.${Buffer.from(JSON.stringify({ ...claims, ...faults })).toString("base64url")}`;
  return `${signed}.${createSign("sha256").update(signed).sign(signature ? newKey() : key, "base64url")}`;
}

function withNewKey() {
  const key = newKey();
  const provider = new Provider(issuer, {
    // A native client's loopback address may have any port.
    clients: [
      {
        client_id: "team-server",
        client_secret: "made-up-secret",
        application_type: "native",
        redirect_uris: ["http://127.0.0.1/oauth/callback"],
      },
    ],
    jwks: { keys: [{ ...key.export({ format: "jwk" }), kid: randomUUID() }] },
    cookies: { keys: ["made-up-key"] },
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts.get(sub).claims }) }),
  });
  provider.use(async (context, next) => {
    await next();
    if (context.body?.id_token) context.body.id_token = falsified(context.body.id_token, key);
  });
  return provider;
}

let provider = withNewKey();

async function logIn(request, response) {
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form method="post"><input name="subject"><button>Log in</button></form>');
  }
  const accountId = new URLSearchParams(await text(request)).get("subject");
  if (!accounts.has(accountId)) return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: "team-server" });
  grant.addOIDCScope("openid email");
  return provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

server.on("request", async (request, response) => {
  if (request.url.startsWith("/interaction/")) return logIn(request, response);
  if (!request.url.startsWith("/test/")) return provider.callback()(request, response);
  if (request.url === "/test/rotate") provider = withNewKey();
  else for (const [subject, account] of Object.entries(await json(request))) accounts.set(subject, account);
  response.end();
});

console.log(`issuer ${issuer}`);
process.stdin.on("end", () => process.exit()).resume();
