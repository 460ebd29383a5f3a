import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { ApiError, api, FormError, unwrap, type Values } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { changeMe, type Me, me, refreshMe } from "../../session/me";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { isolate } from "../../ui/format";
import { Form, Switch } from "../../ui/forms";
import { MembersOnly } from "../../ui/Members";
import { PageHead } from "../../ui/Page";
import { Await } from "../../ui/States";
import { download } from "../../ui/share";
import { attempt, toast } from "../../ui/Toasts";
import { localDay } from "../common/dates";
import { type Access, ConfirmedForm } from "./ConfirmedForm";
import { EmailSection } from "./EmailSection";
import { NameField } from "./forms";
import { forgetPlayer, logOut } from "./login";
import { WaysInSection } from "./WaysInSection";

function NameSection() {
  const [open, setOpen] = useState(false);
  const { data: own } = useQuery(() => unwrap(api.GET("/api/v1/me/name")), []);
  async function rename({ username = "" }: Values) {
    const saved = await unwrap(api.PUT("/api/v1/me/name", { body: { username } })).catch(
      (error) => {
        if (!(error instanceof ApiError && error.status === 400)) throw error;
        throw new FormError({ username: error.message.replace(/^username: /, "") });
      },
    );
    await refreshMe();
    setOpen(false);
    toast(t`Your name is ${{ name: isolate(saved.username) }}.`);
  }
  return (
    <section class="panel stack">
      <h2>{t`Name`}</h2>
      <p class="soft">
        {own?.may_change_at
          ? t`You can change it again on ${{ date: localDay(own.may_change_at) }}.`
          : t`You can change it once in 30 days. Your results and leagues stay yours.`}
      </p>
      {!own?.may_change_at && (
        <div class="row">
          <Button icon="user" onClick={() => setOpen(true)}>
            {t`Change name`}
          </Button>
        </div>
      )}
      {open && (
        <Dialog title={t`Change your name`} onClose={() => setOpen(false)}>
          <p class="soft">
            {t`You will log in with the new name. For 30 days you can't change it again, and nobody else can take the old one.`}
          </p>
          <Form action={t`Save name`} onSubmit={rename}>
            {(errors) => (
              <NameField autofocus defaultValue={own?.username} error={errors.username} />
            )}
          </Form>
        </Dialog>
      )}
    </section>
  );
}

/** What follows a logout or a deletion. */
function useGoHome(): (message: string) => void {
  const { route } = useLocation();
  return (message) => {
    route("/");
    toast(message);
  };
}

function DownloadButton() {
  const [busy, setBusy] = useState(false);
  async function press() {
    setBusy(true);
    await attempt(() => download("/api/v1/me/data", "yukon-data.json"));
    setBusy(false);
  }
  return (
    <Button icon="download" busy={busy} onClick={press}>
      {busy ? t`Downloading…` : t`Download my data`}
    </Button>
  );
}

function PrivacySection({ player, access }: { player: Me; access: Access }) {
  const goHome = useGoHome();
  const [deleting, setDeleting] = useState(false);
  const [saving, setSaving] = useState<boolean>();
  async function hide(wanted: boolean) {
    setSaving(wanted);
    await attempt(() => changeMe({ listed: !wanted }));
    setSaving(undefined);
  }
  async function remove({ password }: Values) {
    await unwrap(api.POST("/api/v1/me/delete", { body: { password } }));
    await forgetPlayer();
    goHome(t`Your account is deleted.`);
  }
  return (
    <section class="panel stack">
      <h2>{t`Privacy and data`}</h2>
      <Switch
        label={t`Keep my results private`}
        hint={t`Your results then show only to you and your leagues.`}
        checked={saving ?? !player.listed}
        onChange={hide}
      />
      <div class="row">
        <DownloadButton />
        <Button kind="danger" onClick={() => setDeleting(true)}>
          {t`Delete my account`}
        </Button>
      </div>
      {deleting && (
        <Dialog title={t`Delete your account?`} onClose={() => setDeleting(false)}>
          <p class="soft">
            {t`Your games, results, streak and places in leagues are deleted too. This can't be undone.`}
          </p>
          <ConfirmedForm
            access={access}
            action={t`Delete permanently`}
            kind="danger"
            onSubmit={remove}
          />
        </Dialog>
      )}
    </section>
  );
}

function Sections({ player }: { player: Me }) {
  const waysIn = useQuery(() => unwrap(api.GET("/api/v1/me/ways-in")), []);
  return (
    <Await query={waysIn}>
      {(loaded) => {
        const access = { ...loaded, reload: waysIn.reload };
        return (
          <>
            <EmailSection access={access} />
            <WaysInSection access={access} />
            <PrivacySection player={player} access={access} />
          </>
        );
      }}
    </Await>
  );
}

export default function AccountPage() {
  const goHome = useGoHome();
  const username = me.value?.username;
  const leave = () => attempt(() => logOut().then(() => goHome(t`You are logged out.`)));
  return (
    <div class="stack narrow">
      <PageHead title={t`Account`}>
        {username && (
          <Button icon="leave" onClick={leave}>
            {t`Log out`}
          </Button>
        )}
      </PageHead>
      <MembersOnly
        icon="user"
        title={t`You are playing as a guest`}
        reason={t`An account keeps your games and settings on every device.`}
      >
        {(player) => (
          <>
            <p class="soft account-name">
              <Trans>
                Logged in as <strong>{username}</strong>.
              </Trans>{" "}
              {player.is_staff && (
                <a href="/admin/" target="_top">
                  {t`Open the admin`}
                </a>
              )}
            </p>
            <NameSection />
            <Sections player={player} />
          </>
        )}
      </MembersOnly>
    </div>
  );
}
