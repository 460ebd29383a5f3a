/** Logging in without a password: by passkey, or through the site's identity provider. */

import { t } from "@lingui/core/macro";
import {
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
  startAuthentication,
  startRegistration,
  WebAuthnError,
} from "@simplewebauthn/browser";
import { api, type Schemas, unwrap, type Values } from "../../api/client";
import { ALREADY_LOGGED_IN, call, LOGGED_OUT } from "./allauth";

const SIGNUP = "auth/webauthn/signup";
const MANAGE = "account/authenticators/webauthn";

// Phones come first, since their user agents name a desktop system too.
// Not translated: brands.
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  CrOS: "Chromebook",
  Macintosh: "Mac / iPad",
  Windows: "Windows",
  Linux: "Linux",
};

/** So that the player can tell their passkeys apart later. */
function nameForPasskey(): string {
  const systems = Object.entries(SYSTEMS);
  const system = systems.find(([word]) => navigator.userAgent.includes(word));
  return system ? t`Passkey made on ${{ device: system[1] }}` : t`Passkey`;
}

async function answerOf(prompt: Promise<object>, cancelled: string): Promise<object> {
  try {
    return await prompt;
  } catch (error) {
    const isDuplicate =
      error instanceof WebAuthnError && error.code === "ERROR_AUTHENTICATOR_PREVIOUSLY_REGISTERED";
    // A browser does not say whether the player cancelled, had no passkey or ran out of time.
    throw new Error(
      isDuplicate ? t`This device already has a passkey for your account.` : cancelled,
    );
  }
}

async function create(route: string) {
  type Options = { creation_options: { publicKey: PublicKeyCredentialCreationOptionsJSON } };
  const { data } = await call<Options>("GET", route);
  const prompt = startRegistration({ optionsJSON: data.creation_options.publicKey });
  return { name: nameForPasskey(), credential: await answerOf(prompt, t`No passkey was made.`) };
}

async function prove(route: string) {
  type Options = { request_options: { publicKey: PublicKeyCredentialRequestOptionsJSON } };
  const { data } = await call<Options>("GET", route);
  const prompt = startAuthentication({ optionsJSON: data.request_options.publicKey });
  return call("POST", route, { credential: await answerOf(prompt, t`No passkey was used.`) });
}

export const passkeys = {
  async signUp(values: Values) {
    const started = await call("POST", SIGNUP, values, [LOGGED_OUT, ALREADY_LOGGED_IN]);
    return started.status === LOGGED_OUT ? call("PUT", SIGNUP, await create(SIGNUP)) : started;
  },
  add: async () => call("POST", MANAGE, await create(`${MANAGE}?passwordless`)),
  logIn: () => prove("auth/webauthn/login"),
  confirm: () => prove("auth/webauthn/reauthenticate"),
};

/** The page that the provider sends the browser back to finds this in its query, with any `error`. */
const MARK = "provider";

/** Leaves for the provider, and comes back to this page. */
export async function visitProvider(purpose: Schemas["DepartureRequest"]["purpose"]) {
  const query = new URLSearchParams(location.search);
  query.delete("error");
  query.delete("error_process");
  query.set(MARK, purpose);
  const body = { purpose, back: `${location.pathname}?${query}` };
  const { url } = await unwrap(api.POST("/api/v1/entrance/provider", { body }));
  location.assign(url);
}

/** The code comes from the address, which anyone can write, so it is never shown itself. */
export function providerErrorText(code: string, provider: string): string {
  const sentences = new Map([
    ["account_inactive", t`This account is suspended.`],
    ["cancelled", t`You cancelled at ${provider}, so nothing has changed.`],
    ["connected_other", t`That ${provider} account belongs to another player.`],
    [
      "not_asked",
      t`${provider} did not show that it asked for your login again. Confirm in another way, or log out here and at ${provider}, then log in again.`,
    ],
    ["permission_denied", t`Your login has expired. Log in again.`],
    ["reauthentication_required", t`That took too long. Try again.`],
    [
      "signup_closed",
      t`No player here uses that ${provider} account, and this site is not taking new players.`,
    ],
    ["wrong_account", t`That is not the ${provider} account that you connected.`],
  ]);
  return sentences.get(code) ?? t`That didn't work with ${provider}. Try again.`;
}
