/**
 * allauth sends and takes bytes as base64url, and the browser wants buffers. Browsers can convert
 * them now, but not the older phones that the site also serves.
 */

function bytesOf(text: string) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (char) => char.charCodeAt(0));
}

function textOf(bytes: ArrayBuffer): string {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

const withBytes = <Named extends { id: string }>(named: Named) => ({
  ...named,
  id: bytesOf(named.id),
});

function asJson(credential: PublicKeyCredential, response: Record<string, ArrayBuffer | null>) {
  const parts = Object.entries({ clientDataJSON: credential.response.clientDataJSON, ...response });
  return {
    id: credential.id,
    rawId: textOf(credential.rawId),
    type: credential.type,
    response: Object.fromEntries(parts.map(([name, bytes]) => [name, bytes && textOf(bytes)])),
    clientExtensionResults: credential.getClientExtensionResults(),
  };
}

export async function createCredential(options: PublicKeyCredentialCreationOptionsJSON) {
  const publicKey = {
    ...options,
    challenge: bytesOf(options.challenge),
    user: withBytes(options.user),
    excludeCredentials: options.excludeCredentials?.map(withBytes),
  } as PublicKeyCredentialCreationOptions;
  const credential = (await navigator.credentials.create({ publicKey })) as PublicKeyCredential;
  const { attestationObject } = credential.response as AuthenticatorAttestationResponse;
  return asJson(credential, { attestationObject });
}

export async function getCredential(options: PublicKeyCredentialRequestOptionsJSON) {
  const publicKey = {
    ...options,
    challenge: bytesOf(options.challenge),
    allowCredentials: options.allowCredentials?.map(withBytes),
  } as PublicKeyCredentialRequestOptions;
  const credential = (await navigator.credentials.get({ publicKey })) as PublicKeyCredential;
  const { authenticatorData, signature, userHandle } =
    credential.response as AuthenticatorAssertionResponse;
  return asJson(credential, { authenticatorData, signature, userHandle });
}
