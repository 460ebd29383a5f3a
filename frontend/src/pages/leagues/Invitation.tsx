import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { site } from "../../session/site";
import { attempt } from "../../ui/attempt";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Dialog";
import { isolate } from "../../ui/format";
import { share } from "../../ui/share";
import { toast } from "../../ui/Toasts";
import type { LeagueProps } from "./Roster";

export function Invitation({ league, onChange }: LeagueProps) {
  const [asking, setAsking] = useState(false);
  const link = `${location.origin}/join/${league.invite_code}`;
  async function renew() {
    setAsking(false);
    await unwrap(api.POST("/api/v1/leagues/{id}/renew", { params: { path: { id: league.id } } }));
    toast("The old link no longer works.");
    onChange();
  }
  return (
    <section class="panel stack">
      <h2>Invite friends</h2>
      <p class="soft">Anyone with this link can join, and then sees the members' daily games.</p>
      <input
        class="invite-link"
        aria-label="Invitation link"
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="actions">
        <Button
          kind="primary"
          icon="share"
          onClick={() =>
            share(
              `Join my league on ${isolate(site.value.name)}, ${isolate(league.name)}:\n${link}`,
            )
          }
        >
          Share link
        </Button>
        {league.is_owner && <Button onClick={() => setAsking(true)}>Renew link</Button>}
      </div>
      {asking && (
        <Confirm
          title="Renew the link?"
          action="Renew"
          onConfirm={() => attempt(renew)}
          onClose={() => setAsking(false)}
        >
          The link you have shared stops working. Members stay.
        </Confirm>
      )}
    </section>
  );
}
