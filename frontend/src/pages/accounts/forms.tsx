/** The frame, fields and buttons that the account forms share. */

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { me } from "../../session/me";
import { site } from "../../session/site";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/forms";
import type { IconName } from "../../ui/Icon";
import { Sky, useTitle } from "../../ui/Page";
import { messageOf, Notice } from "../../ui/States";

interface DoorwayProps {
  title: string;
  lead: string;
  children: ComponentChildren;
}

/** The frame of the login, sign-up, reset and join pages. */
export function AuthPage({ title, lead, children }: DoorwayProps) {
  useTitle(title);
  return (
    <div class="doorway under-sky">
      <Sky>
        <h1>{title}</h1>
        <p class="soft">{lead}</p>
      </Sky>
      <div class="panel stack">{children}</div>
    </div>
  );
}

interface NameFieldProps {
  defaultValue?: string;
  autofocus?: boolean;
  error?: string;
}

/** A name cannot hold spaces, so one that is typed with them is offered with underscores. */
export function NameField(props: NameFieldProps) {
  const box = useRef<HTMLDivElement>(null);
  const [offer, setOffer] = useState("");
  const input = () => box.current?.querySelector("input");
  function look() {
    const words = input()?.value.trim().split(/\s+/) ?? [];
    setOffer(words.length > 1 ? words.join("_") : "");
  }
  function accept() {
    const field = input();
    if (field) field.value = offer;
    field?.focus();
    setOffer("");
  }
  return (
    <div class="stack" ref={box} onInput={look}>
      <Field
        label={t`Username`}
        name="username"
        autocomplete="username"
        hint={
          offer ? t`A name can't hold spaces.` : t`Shown on leaderboards. Letters, digits and . _ -`
        }
        {...props}
      />
      {offer && (
        <Button onClick={accept}>
          <span>
            <Trans>
              Use <bdi>{offer}</bdi>
            </Trans>
          </span>
        </Button>
      )}
    </div>
  );
}

interface Props {
  label: string;
  name?: string;
  autofocus?: boolean;
  error?: string;
}

export function CurrentPasswordField({ name = "password", ...field }: Props) {
  return <Field name={name} type="password" autocomplete="current-password" {...field} />;
}

export function NewPasswordField({ name = "password", ...field }: Props) {
  return (
    <Field
      name={name}
      type="password"
      autocomplete="new-password"
      hint={t`At least 8 characters.`}
      {...field}
    />
  );
}

/** Whether the site has said that it neither sends nor prints mail. */
export function hasNoMail(): boolean {
  return me.value?.sends_mail === false && !me.value.prints_mail;
}

export function NoMailNotice() {
  if (me.value?.sends_mail !== false) return null;
  const { contact } = site.value;
  const host = contact && <a href={contact.url}>{contact.label}</a>;
  if (hasNoMail()) {
    return (
      <Notice>
        {host ? (
          <Trans>
            This site sends no mail. If you can't log in, ask {host} for a new password.
          </Trans>
        ) : (
          t`This site sends no mail. If you can't log in, ask whoever runs this site for a new password.`
        )}
      </Notice>
    );
  }
  return (
    <Notice>
      {host ? (
        <Trans>
          This site is not set up to send mail. Its messages are printed on the server's console, so
          ask {host} for your link.
        </Trans>
      ) : (
        t`This site is not set up to send mail. Its messages are printed on the server's console, so ask whoever runs this site for your link.`
      )}
    </Notice>
  );
}

export interface Way {
  label: string;
  icon: IconName;
  go: () => unknown;
}

/** A button for each way that is on offer. They follow an "or", unless they are all there is. */
export function OtherWays({ ways, alone }: { ways: (Way | false)[]; alone?: boolean }) {
  const [busy, setBusy] = useState(false);
  const [errorText, setErrorText] = useState("");
  const offered = ways.filter((way) => way !== false);
  if (offered.length === 0) return null;

  async function take({ go }: Way) {
    setBusy(true);
    setErrorText("");
    try {
      await go();
    } catch (error) {
      setErrorText(messageOf(error));
    }
    setBusy(false);
  }

  return (
    <div class="other-ways">
      {!alone && <p class="other-ways-or soft small">{t`or`}</p>}
      {errorText && <Notice tone="bad">{errorText}</Notice>}
      {offered.map((way, place) => (
        <Button key={place} icon={way.icon} busy={busy} onClick={() => take(way)}>
          {way.label}
        </Button>
      ))}
    </div>
  );
}
