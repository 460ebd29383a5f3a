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
      <PageHead title="Settings">
        {username && (
          <LinkButton icon="user" href="/account">
            Account
          </LinkButton>
        )}
      </PageHead>
      <p class="soft">
        {username ? (
          <>
            Kept with your account, on every device. See also your{" "}
            <a href="/settings/reminders">reminders</a>.
          </>
        ) : !me.value ? (
          "Kept on this device."
        ) : (
          <>
            Kept on this device.{" "}
            {maySignUp() ? (
              <a href={authLink("signup")}>Sign up</a>
            ) : (
              <a href={authLink("login")}>Log in</a>
            )}{" "}
            to take them with you.
          </>
        )}
      </p>
      <div class="settings-sample" role="img" aria-label="Your felt and cards">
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
