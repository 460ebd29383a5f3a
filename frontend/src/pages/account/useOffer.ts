import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { heldInvitation } from "../../session/invitation";
import { browserHasPasskeys } from "./passkeys";

export type Offer = Schemas["Entrance"];

/** Whether this visitor may sign up, and the ways in that this site and this browser share. */
export function useOffer() {
  const invitation = heldInvitation();
  return useQuery(async (): Promise<Offer> => {
    const offer = await unwrap(api.GET("/api/v1/entrance", { params: { query: { invitation } } }));
    return { ...offer, passkeys: offer.passkeys && browserHasPasskeys() };
  }, [invitation]);
}
