import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { toast } from "../../ui/Toasts";
import type { Access } from "./ConfirmedForm";
import { providerTrouble } from "./provider";
import { type Offer, useOffer } from "./useOffer";
import {
  AddPasskey,
  AddPassword,
  ChangePassword,
  ConnectProvider,
  RemoveWay,
} from "./WayInDialogs";
import "./WaysInSection.css";

type WayIn = Schemas["WayIn"];

const ICONS = { password: "lock", passkey: "key", provider: "user" } as const;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

function detailsOf({ works, known_as, added_at, used_at }: WayIn): string {
  const [added, used] = [added_at, used_at].map((at) => at && DAY.format(new Date(at)));
  const use = works ? used && used !== added && `Used ${used}` : "Doesn't work at this address";
  return [known_as, added && `Added ${added}`, use].filter(Boolean).join(" · ");
}

/** Says how a visit to the provider went, once. */
function useProviderNews(offer?: Offer) {
  const { query, route } = useLocation();
  useEffect(() => {
    const name = offer?.provider;
    if (!name || !query.provider) return;
    if (query.error) toast(providerTrouble(query.error, name));
    else if (query.provider === "connect") toast(`${name} is connected.`);
    else toast("Confirmed. You have five minutes to make your change.");
    route("/account", true);
  }, [offer?.provider, query.provider]);
}

export function WaysInSection({ access }: { access: Access }) {
  const { ways } = access;
  const offer = useOffer().data;
  useProviderNews(offer);
  const [open, setOpen] = useState<"change" | "password" | "passkey" | "provider" | WayIn>();
  const dialog = { access, onClose: () => setOpen(undefined) };
  const has = (kind: string) => ways.some((way) => way.kind === kind && way.works);
  return (
    <section class="panel stack">
      <h2>Ways to log in</h2>
      <ul class="ways-in">
        {ways.map((way) => (
          <li key={way.id}>
            <Icon name={ICONS[way.kind]} />
            <p>
              <strong>{way.name}</strong>
              <span class="soft small">{detailsOf(way)}</span>
            </p>
            {ways.some((other) => other !== way && other.works) && (
              <Button kind="quiet" aria-label={`Remove ${way.name}`} onClick={() => setOpen(way)}>
                Remove
              </Button>
            )}
          </li>
        ))}
      </ul>
      {ways.length === 1 && !has("password") && (
        <p class="soft">This is your only way in. Add another, in case you lose it.</p>
      )}
      <div class="row">
        <Button icon="lock" onClick={() => setOpen(has("password") ? "change" : "password")}>
          {has("password") ? "Change password" : "Add a password"}
        </Button>
        {offer?.passkeys && (
          <Button icon="key" onClick={() => setOpen("passkey")}>
            Add a passkey
          </Button>
        )}
        {offer?.provider && !has("provider") && (
          <Button icon="user" onClick={() => setOpen("provider")}>
            Connect {offer.provider}
          </Button>
        )}
      </div>
      {open === "change" && <ChangePassword {...dialog} />}
      {open === "password" && <AddPassword {...dialog} />}
      {open === "passkey" && <AddPasskey {...dialog} />}
      {open === "provider" && <ConnectProvider {...dialog} provider={offer?.provider ?? ""} />}
      {typeof open === "object" && <RemoveWay {...dialog} way={open} />}
    </section>
  );
}
