/** Where a league's results show outside it: its wall link and its group's chat. */

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { ApiError, api, FormError, unwrap, type Values } from "../../api/client";
import { me } from "../../session/me";
import { Button } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { Field, Form, Switch } from "../../ui/forms";
import { Notice } from "../../ui/States";
import { share } from "../../ui/share";
import { attempt, toast } from "../../ui/Toasts";
import { isOrganiser, type League } from "./leagues";
import type { LeagueProps } from "./Members";

const WALL = "/api/v1/leagues/{id}/wall";
const CHAT = "/api/v1/leagues/{id}/chat";

function Wall({ league, onChange }: LeagueProps) {
  const [asking, setAsking] = useState(false);
  const params = { path: { id: league.id } };
  const link = `${location.origin}/wall/${league.wall_code}`;
  const turnOn = () => unwrap(api.PUT(WALL, { params })).then(onChange);
  function turnOff() {
    setAsking(false);
    return unwrap(api.DELETE(WALL, { params })).then(onChange);
  }
  return (
    <>
      <Switch
        label={t`Wall link`}
        hint={
          me.value?.signup === "open"
            ? t`Anyone with the link sees names and points, live. It suits a screen on a wall.`
            : t`Anyone who has the link and is logged in sees names and points, live. It suits a screen on a wall.`
        }
        checked={league.has_wall}
        onChange={(isOn) => (isOn ? attempt(turnOn) : setAsking(true))}
      />
      {league.wall_code && (
        <>
          <input
            class="invite-link"
            aria-label={t`Address of the wall link`}
            readOnly
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <div class="actions">
            <Button icon="share" onClick={() => share(link)}>
              {t`Share wall link`}
            </Button>
            <a class="button plain" href={link} target="_blank" rel="noreferrer">
              {t({ message: "Open", context: "verb" })}
            </a>
          </div>
        </>
      )}
      {asking && (
        <Confirm
          title={t`Turn the wall link off?`}
          action={t`Turn off`}
          danger
          onConfirm={() => attempt(turnOff)}
          onClose={() => setAsking(false)}
        >
          {t`The link stops working. If you turn it on again, you get a new link.`}
        </Confirm>
      )}
    </>
  );
}

function ConnectButton({ league, onChange, label }: LeagueProps & { label: string }) {
  const [isOpen, setOpen] = useState(false);
  async function connect({ address = "" }: Values) {
    const params = { path: { id: league.id } };
    await unwrap(api.PUT(CHAT, { params, body: { address: address.trim() } })).catch((error) => {
      const isAboutAddress = error instanceof ApiError && error.status === 400;
      throw isAboutAddress ? new FormError({ address: error.message }) : error;
    });
    setOpen(false);
    toast(t`A test message is now in your chat.`);
    onChange();
  }
  return (
    <>
      <Button onClick={() => setOpen(true)}>{label}</Button>
      {isOpen && (
        <Dialog title={t`Connect a chat`} onClose={() => setOpen(false)}>
          <p>{t`A webhook is a secret address that lets this site post in one channel.`}</p>
          <p class="soft small">
            {t`In Slack, create an app, turn on Incoming Webhooks, and add a webhook for your channel.`}
          </p>
          <p class="soft small">
            {t`In Discord, open the channel's settings, choose Integrations, and create a webhook.`}
          </p>
          <Form action={t`Send a test and connect`} onSubmit={connect}>
            {(errors) => (
              <Field
                label={t`Webhook address`}
                name="address"
                autocomplete="off"
                maxLength={500}
                hint={t`It is never shown again, not even to you.`}
                error={errors.address}
              />
            )}
          </Form>
        </Dialog>
      )}
    </>
  );
}

function disconnect({ league, onChange }: LeagueProps) {
  return unwrap(api.DELETE(CHAT, { params: { path: { id: league.id } } })).then(onChange);
}

function Chat(props: LeagueProps) {
  const { league, onChange } = props;
  const [asking, setAsking] = useState(false);
  const [testing, setTesting] = useState(false);
  async function test() {
    setTesting(true);
    const params = { path: { id: league.id } };
    await unwrap(api.POST(`${CHAT}/test`, { params })).finally(() => {
      setTesting(false);
      onChange();
    });
    toast(t`A test message is now in your chat.`);
  }
  if (!league.chat?.is_on) {
    return (
      <>
        <p class="soft small">
          {t`The league can post each day's final results, and its champions, in Slack or Discord.`}
        </p>
        <ConnectButton label={t`Connect a chat`} {...props} />
      </>
    );
  }
  return (
    <>
      <p class="soft small">
        {t`The league posts each day's final results, and its champions, in your chat.`}
      </p>
      <div class="actions">
        <Button busy={testing} onClick={() => attempt(test)}>
          {t`Send a test`}
        </Button>
        <Button onClick={() => setAsking(true)}>{t`Disconnect`}</Button>
      </div>
      {asking && (
        <Confirm
          title={t`Disconnect the chat?`}
          action={t`Disconnect`}
          danger
          onClose={() => setAsking(false)}
          onConfirm={() => {
            setAsking(false);
            attempt(() => disconnect(props));
          }}
        >
          {t`The league stops posting, and forgets the webhook's address.`}
        </Confirm>
      )}
    </>
  );
}

/** For organisers. */
export function Outlets(props: LeagueProps) {
  if (!isOrganiser(props.league)) return null;
  return (
    <section class="panel stack">
      <h2>
        {t({
          message: "Wall and chat",
          comment: "A heading over the wall link and the group chat.",
        })}
      </h2>
      <Wall {...props} />
      <Chat {...props} />
      <p class="soft small">
        {t({
          message:
            "Members are told when either is on. Neither names a member whose results are private.",
          comment: "About the wall link and the group chat.",
        })}
      </p>
    </section>
  );
}

/** Tells organisers that the chat's webhook died. */
export function DeadChat(props: LeagueProps) {
  const { chat } = props.league;
  if (!chat || chat.is_on || !isOrganiser(props.league)) return null;
  return (
    <Notice tone="bad">
      <div class="stack">
        <p>{t`The league could not post in its chat, so its posts were turned off.`}</p>
        <div class="actions">
          <ConnectButton label={t`Connect again`} {...props} />
          <Button onClick={() => attempt(() => disconnect(props))}>
            {t({ message: "Dismiss", comment: "A button that closes a notice." })}
          </Button>
        </div>
      </div>
    </Notice>
  );
}

/** Tells every member where their results show. */
export function OutletsNote({ league: { has_wall, chat } }: { league: League }) {
  if (!has_wall && !chat?.is_on) return null;
  return (
    <Notice>
      {has_wall && <p>{t`This league's wall link is on. It shows members' names and points.`}</p>}
      {chat?.is_on && <p>{t`This league posts members' names and points in a group chat.`}</p>}
      <p>
        {me.value?.listed ? (
          <a href="/account">{t`To hide your name there, keep your results private.`}</a>
        ) : (
          t`Your name is hidden there, because your results are private.`
        )}
      </p>
    </Notice>
  );
}
