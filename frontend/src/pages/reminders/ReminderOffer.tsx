import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";

/** Any change tells the site that the offer has been made, so it is never made again. */
async function takeOffer(): Promise<boolean> {
  const { offer } = await unwrap(api.GET("/api/v1/reminders"));
  if (offer) await unwrap(api.PATCH("/api/v1/reminders", { body: {} }));
  return offer;
}

export function ReminderOffer() {
  if (!useQuery(takeOffer, [], { once: true }).data) return null;
  return (
    <p class="small">
      <a href="/settings/reminders">Remind me before my streak ends</a>
    </p>
  );
}
