import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { PlayingCard } from "../../cards/PlayingCard";
import { type Preferences, preferences, SETTINGS, setPreference } from "../../session/preferences";
import { Choice, Fold, Switch } from "../../ui/forms";
import { LanguageButton } from "../../ui/Language";

type Name = keyof Preferences;

interface Props {
  /** Called when the player chooses whether the coach speaks after each move. */
  onLiveVerdict?: (on: boolean) => void;
  /** More controls, for the end of More settings. */
  children?: ComponentChildren;
}

const NAMES = Object.keys(SETTINGS) as Name[];
const FOLDED_SECTIONS = {
  playing: t({ message: "Playing", context: "group of settings" }),
  look: t({ message: "Look", context: "group of settings" }),
  clock: t`Clock`,
};

const TAPS = [
  { value: "play", label: t`Autoplay`, hint: t`The card moves to the first place where it fits.` },
  {
    value: "select",
    label: t({ message: "Select", context: "what a tap does" }),
    hint: t`Tap a card. Then tap the pile that it should go to.`,
  },
  {
    value: "none",
    label: t({ message: "Nothing", context: "what a tap does" }),
    hint: t`A card moves only when you drag it.`,
  },
] as const;

function TapChoice() {
  const { autoplay, select_and_place } = preferences.value;
  return (
    <Choice
      label={t`What a tap does`}
      options={TAPS}
      value={select_and_place ? "select" : autoplay ? "play" : "none"}
      onChange={(tap) => {
        setPreference("autoplay", tap === "play");
        setPreference("select_and_place", tap === "select");
      }}
    />
  );
}

const COACHING = [
  {
    value: "hints",
    label: t`Only hints`,
    hint: t`The coach is a program. It helps when you press Hint.`,
  },
  {
    value: "verdict",
    label: t`Warnings`,
    hint: t`In a shuffle, the coach says after each move whether you can still win. This counts as help.`,
  },
  {
    value: "odds",
    label: t`Every move`,
    hint: t`In a shuffle, the coach shows how each move changes the chance that the game can be won. This counts as help.`,
  },
] as const;

function CoachChoice({ onLiveVerdict }: Props) {
  const { live_verdict, show_odds } = preferences.value;
  return (
    <Choice
      label={t`How much the coach says`}
      options={COACHING}
      value={show_odds ? "odds" : live_verdict ? "verdict" : "hints"}
      onChange={(amount) => {
        onLiveVerdict?.(amount !== "hints");
        setPreference("live_verdict", amount !== "hints");
        setPreference("show_odds", amount === "odds");
      }}
    />
  );
}

function pictureOf(name: Name, value: string) {
  if (name === "felt") return <span class="felt-swatch" data-felt={value} />;
  if (name !== "back") return undefined;
  return (
    <span class="back-swatch" data-back={value}>
      <PlayingCard card="??" />
    </span>
  );
}

function Control({ name }: { name: Name }) {
  const { label = "", hint, values = {} } = SETTINGS[name];
  const current = preferences.value[name];
  if (typeof current === "boolean") {
    const change = (on: boolean) => setPreference(name, on);
    return <Switch label={label} hint={hint} checked={current} onChange={change} />;
  }
  const options = Object.entries<string>(values).map(([value, label]) => ({
    value,
    label,
    picture: pictureOf(name, value),
  }));
  return (
    <Choice
      label={label}
      options={options}
      value={current}
      onChange={(value) => setPreference(name, value)}
    />
  );
}

function controlsOf(section: string) {
  return NAMES.filter((name) => SETTINGS[name].section === section).map((name) => (
    <Control key={name} name={name} />
  ));
}

/** Draws `SETTINGS`. Each takes effect, and is saved, as it is changed. */
export function SettingsPanel({ onLiveVerdict, children }: Props) {
  return (
    <div class="stack">
      <div class="settings">
        <div class="stack">
          <div class="spread">
            <span class="switch-label">{t`Language`}</span>
            <LanguageButton />
          </div>
          {controlsOf("main")}
        </div>
        <div class="stack">
          <TapChoice />
          <CoachChoice onLiveVerdict={onLiveVerdict} />
        </div>
      </div>
      <Fold label={t`More settings`}>
        <div class="settings">
          {Object.entries(FOLDED_SECTIONS).map(([section, legend]) => (
            <fieldset key={section} class="stack">
              <legend class="eyebrow">{legend}</legend>
              {controlsOf(section)}
            </fieldset>
          ))}
          {children}
        </div>
      </Fold>
    </div>
  );
}
