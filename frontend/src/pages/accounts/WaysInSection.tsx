/** Lists, adds and removes an account's ways to log in. */

import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap, type Values } from "../../api/client";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { toast } from "../../ui/Toasts";
import { localDay } from "../common/dates";
import { allauth } from "./allauth";
import { type Access, ConfirmedForm } from "./ConfirmedForm";
import { CurrentPasswordField, NewPasswordField } from "./forms";
import { type LoginOptions, useLoginOptions } from "./login";
import { passkeys, providerErrorText, visitProvider } from "./passwordless";

interface Props {
  access: Access;
  onClose: () => void;
}

/** Wraps a change so that it ends by closing the dialog and saying so. */
function ending(onClose: () => void, message: string, change: (values: Values) => unknown) {
  return async (values: Values) => {
    await change(values);
    onClose();
    toast(message);
  };
}

function ChangePassword({ onClose }: Props) {
  return (
    <Dialog title={t`Change password`} onClose={onClose}>
      <p class="soft">{t`This logs you out on your other devices.`}</p>
      <Form
        action={t`Save password`}
        onSubmit={ending(onClose, t`Password changed.`, allauth.changePassword)}
      >
        {(errors) => (
          <>
            <CurrentPasswordField
              label={t`Current password`}
              name="current_password"
              autofocus
              error={errors.current_password}
            />
            <NewPasswordField
              label={t`New password`}
              name="new_password"
              error={errors.new_password}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}

function AddPassword({ access, onClose }: Props) {
  return (
    <Dialog title={t`Add a password`} onClose={onClose}>
      <p class="soft">{t`This logs you out on your other devices.`}</p>
      <ConfirmedForm
        access={access}
        action={t`Save password`}
        onSubmit={ending(onClose, t`Password added.`, allauth.changePassword)}
      >
        {(errors) => (
          <NewPasswordField
            label={t`New password`}
            name="new_password"
            autofocus
            error={errors.new_password}
          />
        )}
      </ConfirmedForm>
    </Dialog>
  );
}

function AddPasskey({ access, onClose }: Props) {
  return (
    <Dialog title={t`Add a passkey`} onClose={onClose}>
      <p class="soft">{t`It logs you in with the fingerprint, face or PIN that unlocks this device.`}</p>
      <ConfirmedForm
        access={access}
        action={t`Make my passkey`}
        onSubmit={ending(onClose, t`Passkey added.`, passkeys.add)}
      />
    </Dialog>
  );
}

function ConnectProvider({ access, onClose, provider }: Props & { provider: string }) {
  return (
    <Dialog title={t`Connect ${provider}`} onClose={onClose}>
      <p class="soft">{t`You go to ${provider} and come back. From then on it can log you in.`}</p>
      <ConfirmedForm
        access={access}
        action={t`Go to ${provider}`}
        onSubmit={() => visitProvider("connect")}
      />
    </Dialog>
  );
}

function RemoveWay({ access, onClose, way }: Props & { way: Schemas["WayIn"] }) {
  const params = { path: { way: way.id } };
  const remove = () => unwrap(api.DELETE("/api/v1/me/ways-in/{way}", { params }));
  const title = {
    password: t`Remove your password?`,
    passkey: t`Remove this passkey?`,
    provider: t`Remove ${{ login: way.name }}?`,
  }[way.kind];
  return (
    <Dialog title={title} onClose={onClose}>
      <p class="soft">{t`You can no longer log in with it, and your other devices are logged out.`}</p>
      <ConfirmedForm
        access={access}
        action={t`Remove it`}
        kind="danger"
        onSubmit={ending(onClose, t`Removed.`, remove)}
      />
    </Dialog>
  );
}

type WayIn = Schemas["WayIn"];

const ICONS = { password: "lock", passkey: "key", provider: "user" } as const;

function detailsOf({ works, known_as, added_at, used_at }: WayIn): string {
  const [added, used] = [added_at, used_at].map((at) => at && localDay(at));
  const use = works
    ? used && used !== added && t`Used ${{ date: used }}`
    : t`Doesn't work at this address`;
  return [known_as, added && t`Added ${{ date: added }}`, use].filter(Boolean).join(" · ");
}

/** Says how a visit to the provider went, once. */
function useProviderResult(options?: LoginOptions) {
  const { query, route } = useLocation();
  useEffect(() => {
    const name = options?.provider;
    if (!name || !query.provider) return;
    if (query.error) toast(providerErrorText(query.error, name));
    else if (query.provider === "connect") toast(t`${{ provider: name }} is connected.`);
    else toast(t`Confirmed. You have five minutes to make your change.`);
    route("/account", true);
  }, [options?.provider, query.provider]);
}

export function WaysInSection({ access }: { access: Access }) {
  const { ways } = access;
  const options = useLoginOptions().data;
  useProviderResult(options);
  const [open, setOpen] = useState<"change" | "password" | "passkey" | "provider" | WayIn>();
  const dialog = { access, onClose: () => setOpen(undefined) };
  const has = (kind: string) => ways.some((way) => way.kind === kind && way.works);
  return (
    <section class="panel stack">
      <h2>{t`Ways to log in`}</h2>
      <ul class="ways-in">
        {ways.map((way) => (
          <li key={way.id}>
            <Icon name={ICONS[way.kind]} />
            <p>
              <strong>{way.name}</strong>
              <span class="soft small">{detailsOf(way)}</span>
            </p>
            {ways.some((other) => other !== way && other.works) && (
              <Button
                kind="quiet"
                aria-label={t`Remove ${{ login: way.name }}`}
                onClick={() => setOpen(way)}
              >
                {t`Remove`}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {ways.length === 1 && !has("password") && (
        <p class="soft">{t`This is your only way to log in. Add another, in case you lose it.`}</p>
      )}
      <div class="row">
        <Button icon="lock" onClick={() => setOpen(has("password") ? "change" : "password")}>
          {has("password") ? t`Change password` : t`Add a password`}
        </Button>
        {options?.passkeys && (
          <Button icon="key" onClick={() => setOpen("passkey")}>
            {t`Add a passkey`}
          </Button>
        )}
        {options?.provider && !has("provider") && (
          <Button icon="user" onClick={() => setOpen("provider")}>
            {t`Connect ${{ provider: options.provider }}`}
          </Button>
        )}
      </div>
      {open === "change" && <ChangePassword {...dialog} />}
      {open === "password" && <AddPassword {...dialog} />}
      {open === "passkey" && <AddPasskey {...dialog} />}
      {open === "provider" && <ConnectProvider {...dialog} provider={options?.provider ?? ""} />}
      {typeof open === "object" && <RemoveWay {...dialog} way={open} />}
    </section>
  );
}
