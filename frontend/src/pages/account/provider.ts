import { api, type Schemas, unwrap } from "../../api/client";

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
export function providerTrouble(code: string, provider: string): string {
  const sentences = new Map([
    ["account_inactive", "This account is suspended."],
    ["cancelled", `You cancelled at ${provider}, so nothing has changed.`],
    ["connected_other", `That ${provider} account belongs to another player.`],
    [
      "not_asked",
      `${provider} did not show that it asked for your login again. Confirm in another way, or log out here and at ${provider}, then log in again.`,
    ],
    ["permission_denied", "Your login has expired. Log in again."],
    ["reauthentication_required", "That took too long. Try again."],
    [
      "signup_closed",
      `No player here uses that ${provider} account, and this site is not taking new players.`,
    ],
    ["wrong_account", `That is not the ${provider} account that you connected.`],
  ]);
  return sentences.get(code) ?? `That didn't work with ${provider}. Try again.`;
}
