import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { PlayingCard } from "../../cards/PlayingCard";
import { authLink, maySignUp } from "../../session/login";
import { me } from "../../session/me";
import { LinkButton } from "../../ui/Button";
import { PageHead } from "../../ui/Page";
import { SettingsPanel } from "./SettingsPanel";
import { TimeZoneSetting } from "./TimeZone";

const SAMPLE = ["??", "KS", "QH", "JC", "TD"];

export default function SettingsPage() {
  const username = me.value?.username;
  return (
    <div class="stack">
      <PageHead title={t`Settings`}>
        {username && (
          <LinkButton icon="user" href="/account">
            {t`Account`}
          </LinkButton>
        )}
      </PageHead>
      <p class="soft">
        {username ? (
          <Trans>
            Kept with your account, on every device. See also your{" "}
            <a href="/settings/reminders">reminders</a>.
          </Trans>
        ) : !me.value ? (
          t`Kept on this device.`
        ) : maySignUp() ? (
          <Trans>
            Kept on this device. <a href={authLink("signup")}>Sign up</a> to take them with you.
          </Trans>
        ) : (
          <Trans>
            Kept on this device. <a href={authLink("login")}>Log in</a> to take them with you.
          </Trans>
        )}
      </p>
      <div class="settings-sample" role="img" aria-label={t`Your table and cards`}>
        {SAMPLE.map((card) => (
          <span key={card}>
            <PlayingCard card={card} />
          </span>
        ))}
      </div>
      <div class="panel">
        <SettingsPanel />
      </div>
      <TimeZoneSetting />
    </div>
  );
}
