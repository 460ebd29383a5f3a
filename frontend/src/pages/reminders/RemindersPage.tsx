import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useRef, useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { locale } from "../../language/i18n";
import { currentSubscription, pushObstacle, startPush, stopPush } from "../../offline/push";
import { Button } from "../../ui/Button";
import { Select, Switch } from "../../ui/forms";
import { MembersOnly } from "../../ui/Members";
import { PageHead } from "../../ui/Page";
import { Await, Notice } from "../../ui/States";
import { attempt } from "../../ui/Toasts";
import { zoneName } from "../settings/TimeZone";

type Changes = Schemas["PatchedReminderChoicesRequest"];
type State = Schemas["Reminders"] & { isPushedHere: boolean };

interface Props {
  state: State;
  change: (changes: Changes) => void;
}

const KINDS = [
  [
    "board",
    t`Today's board`,
    t({
      message: "At your time, if you haven't played it yet.",
      comment: "When the reminder of today's board comes: at the chosen time of day.",
    }),
  ],
  [
    "beaten",
    t`A member of my league wins faster than me`,
    t({ message: "Once a board, at most.", comment: "How often this reminder comes." }),
  ],
  ["race", t`A member of my league opens a race`, undefined],
  ["week", t`The week's league result`, t`At your time, once the week is over.`],
] as const;

const HALF_HOURS = Array.from({ length: 48 }, (_, at) =>
  new Date(at * 1_800_000).toISOString().slice(11, 16),
);

const isOn = ({ by_mail, devices }: State) => by_mail || devices.length > 0;

function mailObstacle(sendsMail: boolean, { can_be_mailed }: State): string | undefined {
  if (!sendsMail) return t`This site sends no mail.`;
  return can_be_mailed
    ? undefined
    : t({
        message: "It waits for a verified address.",
        comment: "No mail is sent until the email address is verified.",
      });
}

async function load(): Promise<State> {
  const [reminders, subscription] = await Promise.all([
    unwrap(api.GET("/api/v1/reminders")),
    currentSubscription(),
  ]);
  return { ...reminders, isPushedHere: reminders.devices.includes(subscription?.endpoint ?? "") };
}

function When({ state, change }: Props) {
  const options = [...new Set([...HALF_HOURS, state.local_time])].sort().map((value) => ({
    value,
    label: new Date(`2000-01-01T${value}`).toLocaleTimeString(locale, { timeStyle: "short" }),
  }));
  return (
    <section class="panel stack">
      <div class="spread reminder-time">
        <span>
          <strong>{t({ message: "Your time", context: "time of day for reminders" })}</strong>
          <a class="small" href="/settings">
            {zoneName(state.time_zone)}
          </a>
        </span>
        <Select
          label={t({ message: "Your time", context: "time of day for reminders" })}
          options={options}
          value={state.local_time}
          onChange={(local_time) => change({ local_time })}
        />
      </div>
      {KINDS.map(([kind, label, hint]) => (
        <Switch
          key={kind}
          label={label}
          hint={hint}
          checked={state[kind]}
          onChange={(on) => change({ [kind]: on })}
        />
      ))}
    </section>
  );
}

function Choices({ sendsMail }: { sendsMail: boolean }) {
  const saves = useRef<Promise<unknown>>(Promise.resolve());
  const query = useQuery(async () => {
    const after = saves.current;
    await after;
    return { ...(await load()), after };
  }, []);
  // What the player has asked for shows until a load that follows every save.
  const [asked, setAsked] = useState<Partial<State>>({});
  const pending = query.data?.after === saves.current ? {} : asked;

  async function save(changes: Partial<State>, send: () => Promise<unknown>) {
    const saving = attempt(() =>
      send().catch((error) => {
        setAsked({});
        throw error;
      }),
    );
    saves.current = Promise.all([saves.current, saving]);
    setAsked({ ...pending, ...changes });
    await saving;
    query.reload();
  }

  return (
    <Await query={query}>
      {(loaded) => {
        const state = { ...loaded, ...pending };
        const patch = (body: Changes) => unwrap(api.PATCH("/api/v1/reminders", { body }));
        const change = (changes: Changes) => save(changes, () => patch(changes));
        const push = (on: boolean) =>
          save({ isPushedHere: on }, () => (on ? startPush(state.push_key) : stopPush()));
        const obstacle = pushObstacle();
        const others = loaded.devices.length - Number(loaded.isPushedHere);
        const elsewhere = others
          ? plural(others, { one: "On for # other device.", other: "On for # other devices." })
          : undefined;
        return (
          <>
            {state.stopped && isOn(state) && (
              <Notice>
                <div class="stack">
                  <span>
                    {t({
                      message: "They stopped, since you hadn't played for two weeks.",
                      comment: "They are reminders.",
                    })}
                  </span>
                  <Button onClick={() => change({})}>
                    {t({
                      message: "Start them again",
                      comment: "A button: start the reminders again.",
                    })}
                  </Button>
                </div>
              </Notice>
            )}
            <section class="panel stack">
              {obstacle ? (
                <Notice>
                  <strong>{t`No notifications on this device.`}</strong> {obstacle} {elsewhere}
                </Notice>
              ) : (
                <Switch
                  label={t`Notify this device`}
                  hint={elsewhere}
                  checked={state.isPushedHere}
                  onChange={push}
                />
              )}
              {state.by_mail || (sendsMail && state.can_be_mailed) ? (
                <Switch
                  label={t`Send me mail`}
                  hint={mailObstacle(sendsMail, state)}
                  checked={state.by_mail}
                  onChange={(by_mail) => change({ by_mail })}
                />
              ) : sendsMail ? (
                <p class="soft small">
                  <Trans>
                    For reminders by mail, <a href="/account">verify an email address</a>.
                  </Trans>
                </p>
              ) : (
                <p class="soft small">{t`This site sends no mail.`}</p>
              )}
            </section>
            {isOn(state) && <When state={state} change={change} />}
          </>
        );
      }}
    </Await>
  );
}

export default function RemindersPage() {
  return (
    <div class="stack narrow">
      <PageHead title={t`Reminders`} />
      <MembersOnly
        icon="bell"
        title={t`Reminders need an account`}
        reason={t`A reminder tells you to play the daily board before your streak ends.`}
      >
        {(player) => (
          <>
            <p class="soft">
              {t`Get a message before your streak ends. Reminders stop if you don't play for two weeks.`}
            </p>
            <Choices sendsMail={player.sends_mail} />
          </>
        )}
      </MembersOnly>
    </div>
  );
}
