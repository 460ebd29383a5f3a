import { PlayingCard } from "../../cards/PlayingCard";
import { type Preferences, preferences, SETTINGS, setPreference } from "../../session/preferences";
import { capitalised } from "../../ui/format";
import { Choice, Switch } from "../../ui/forms";

type Name = keyof Preferences;

interface Props {
  /** Called when the live verdict or the odds are switched. */
  onLiveVerdict?: (on: boolean) => void;
}

const NAMES = Object.keys(SETTINGS) as Name[];
const SECTIONS = [...new Set(NAMES.flatMap((name) => SETTINGS[name].section ?? []))];

function pictureOf(name: Name, value: string) {
  if (name === "felt") return <span class="felt-swatch" data-felt={value} />;
  if (name !== "back") return undefined;
  return (
    <span class="back-swatch" data-back={value}>
      <PlayingCard card="??" />
    </span>
  );
}

function Control({ name, onLiveVerdict }: Props & { name: Name }) {
  const { label = "", hint, values = [] } = SETTINGS[name];
  const current = preferences.value[name];
  if (typeof current === "boolean") {
    const change = (on: boolean) => {
      if (name === "live_verdict" || name === "show_odds") onLiveVerdict?.(on);
      setPreference(name, on);
    };
    return <Switch label={label} hint={hint} checked={current} onChange={change} />;
  }
  const options = (values as (typeof current)[]).map((value) => ({
    value,
    label: capitalised(value),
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

/** Draws `SETTINGS`. Each takes effect, and is saved, as it is changed. */
export function SettingsPanel({ onLiveVerdict }: Props) {
  return (
    <div class="settings">
      {SECTIONS.map((section) => (
        <fieldset key={section} class="stack">
          <legend class="eyebrow">{section}</legend>
          {NAMES.filter((name) => SETTINGS[name].section === section).map((name) => (
            <Control key={name} name={name} onLiveVerdict={onLiveVerdict} />
          ))}
        </fieldset>
      ))}
    </div>
  );
}
