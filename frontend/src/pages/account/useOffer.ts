import { browserSupportsWebAuthn } from "@simplewebauthn/browser";
import { api, type Schemas, unwrap } from "../../api/client";
import { type Query, useQuery } from "../../api/useQuery";
import { heldInvitation } from "../../session/invitation";
import { me } from "../../session/me";

export type Offer = Schemas["Entrance"];

/** Whether this visitor may sign up, and the ways in that this site and this browser share. */
export function useOffer(): Query<Offer> {
  const invitation = heldInvitation();
  const query = useQuery(async () => {
    const offer = await unwrap(api.GET("/api/v1/entrance", { params: { query: { invitation } } }));
    return { ...offer, invitation, passkeys: offer.passkeys && browserSupportsWebAuthn() };
  }, [invitation]);
  // A refusal may be from before the invitation was known, or after this player used it up.
  const isCurrent = me.value?.username === null && query.data?.invitation === invitation;
  return isCurrent ? query : { ...query, data: query.data && { ...query.data, refusal: null } };
}
