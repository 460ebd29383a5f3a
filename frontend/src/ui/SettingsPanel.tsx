import { PlayingCard } from "../cards/PlayingCard";
import { ALL_VARIANTS, shortName, VARIANTS } from "../rules/variants";
import { type Preferences, preferences, setPreference } from "../session/preferences";
import { Choice, type Option } from "./Choice";
import { capitalised, listOf } from "./format";
import { Switch } from "./Switch";
import "./SettingsPanel.css";

const NO_FOUNDATIONS = ALL_VARIANTS.filter((variant) => !VARIANTS[variant].has_foundations);

type Flag = {
  [Name in keyof Preferences]: Preferences[Name] extends boolean ? Name : never;
}[keyof Preferences];

interface ToggleProps {
  name: Flag;
  label: string;
  hint?: string;
  onChange?: (on: boolean) => void;
}

function Toggle({ name, label, hint, onChange }: ToggleProps) {
  const change = (on: boolean) => {
    onChange?.(on);
    setPreference(name, on);
  };
  return <Switch label={label} hint={hint} checked={preferences.value[name]} onChange={change} />;
}

function Pick<Name extends Exclude<keyof Preferences, Flag>>(props: {
  name: Name;
  label: string;
  values: Preferences[Name][];
  picture?: (value: Preferences[Name]) => Option<string>["picture"];
}) {
  const options = props.values.map((value) => ({
    value,
    label: capitalised(value),
    picture: props.picture?.(value),
  }));
  return (
    <Choice
      label={props.label}
      options={options}
      value={preferences.value[props.name]}
      onChange={(value) => setPreference(props.name, value)}
    />
  );
}

/** Every setting. Each takes effect, and is saved, as it is changed. */
export function SettingsPanel({ onLiveVerdict }: { onLiveVerdict?: (on: boolean) => void }) {
  return (
    <div class="settings">
      <fieldset class="stack">
        <legend class="eyebrow">Moving cards</legend>
        <Toggle
          name="autoplay"
          label="Autoplay"
          hint="A tap plays the card. Off, only a drag moves it."
        />
        <Toggle
          name="select_and_place"
          label="Select and place"
          hint="Tap a card, then its pile. Overrides Autoplay."
        />
        <Toggle
          name="auto_complete"
          label="Auto complete"
          hint={`Sends the last cards home. Never in ${listOf(NO_FOUNDATIONS.map(shortName), "or")}.`}
        />
        <Toggle
          name="show_fits"
          label="Show what fits"
          hint="Point at or press a pile's top card to light the cards that fit on it."
        />
        <Toggle name="left_handed" label="Left-handed layout" />
      </fieldset>
      <fieldset class="stack">
        <legend class="eyebrow">Ordinary shuffles</legend>
        <Toggle
          name="winnable"
          label="Winnable deals"
          hint="Deal only shuffles that are proved winnable."
        />
        <Toggle
          name="live_verdict"
          label="Live verdict"
          hint="Says after each move whether you can still win. Marks the game assisted."
          onChange={onLiveVerdict}
        />
        <Toggle
          name="show_odds"
          label="Show the odds"
          hint="Shows what each move does to the chance that the game can be won. Marks the game assisted."
          onChange={onLiveVerdict}
        />
      </fieldset>
      <fieldset class="stack">
        <legend class="eyebrow">Look</legend>
        <Pick name="theme" label="Theme" values={["system", "light", "dark"]} />
        <Pick
          name="felt"
          label="Felt"
          values={["green", "blue", "wine", "slate"]}
          picture={(felt) => <span class="felt-swatch" data-felt={felt} />}
        />
        <Pick
          name="back"
          label="Card back"
          values={["aurora", "pines", "lattice"]}
          picture={(back) => (
            <span class="back-swatch" data-back={back}>
              <PlayingCard card="??" />
            </span>
          )}
        />
        <Toggle
          name="four_colours"
          label="Four-colour deck"
          hint="Two warm suits and two dark ones."
        />
      </fieldset>
      <fieldset class="stack">
        <legend class="eyebrow">Motion, sound and clock</legend>
        <Pick name="animation" label="Animation" values={["off", "fast", "normal", "slow"]} />
        <Toggle name="sound" label="Sound" />
        <Toggle
          name="hide_clock"
          label="Hide the clock"
          hint="Your time still counts, and shows when you win."
        />
        <Toggle
          name="auto_break"
          label="Automatic breaks"
          hint="In a daily game, switching to another app or tab takes one of your two breaks."
        />
      </fieldset>
    </div>
  );
}
