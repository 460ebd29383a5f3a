/** Each exchange is the same: options from allauth, the device's prompt, its answer to allauth. */

import {
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
  startAuthentication,
  startRegistration,
  WebAuthnError,
} from "@simplewebauthn/browser";
import { ALREADY_LOGGED_IN, call, LOGGED_OUT, type Values } from "../../api/allauth";

const SIGNUP = "auth/webauthn/signup";
const MANAGE = "account/authenticators/webauthn";

// Phones come first, since their user agents name a desktop system too.
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  CrOS: "Chromebook",
  Macintosh: "Mac or iPad",
  Windows: "Windows",
  Linux: "Linux",
};

/** So that the player can tell their passkeys apart later. */
function nameForPasskey(): string {
  const systems = Object.entries(SYSTEMS);
  const system = systems.find(([word]) => navigator.userAgent.includes(word));
  return system ? `Passkey made on ${system[1]}` : "Passkey";
}

async function answerOf(prompt: Promise<object>, cancelled: string): Promise<object> {
  try {
    return await prompt;
  } catch (error) {
    const isDuplicate =
      error instanceof WebAuthnError && error.code === "ERROR_AUTHENTICATOR_PREVIOUSLY_REGISTERED";
    // A browser does not say whether the player cancelled, had no passkey or ran out of time.
    throw new Error(
      isDuplicate ? "This device already has a passkey for your account." : cancelled,
    );
  }
}

async function create(route: string) {
  type Options = { creation_options: { publicKey: PublicKeyCredentialCreationOptionsJSON } };
  const { data } = await call<Options>("GET", route);
  const prompt = startRegistration({ optionsJSON: data.creation_options.publicKey });
  return { name: nameForPasskey(), credential: await answerOf(prompt, "No passkey was made.") };
}

async function prove(route: string) {
  type Options = { request_options: { publicKey: PublicKeyCredentialRequestOptionsJSON } };
  const { data } = await call<Options>("GET", route);
  const prompt = startAuthentication({ optionsJSON: data.request_options.publicKey });
  return call("POST", route, { credential: await answerOf(prompt, "No passkey was used.") });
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
