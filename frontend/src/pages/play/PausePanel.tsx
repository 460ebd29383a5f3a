import { useLayoutEffect } from "preact/hooks";
import { announce } from "../../table/Announcer";
import { Button } from "../../ui/Button";
import { plural } from "../../ui/format";
import type { Controls } from "./controls";
import { wayOut } from "./Unsaved";
import "./Panels.css";

function words({ session, hasBreaks }: Controls): string {
  const { paused, breaksLeft } = session.play.value;
  if (!hasBreaks.value)
    return "The clock has stopped, and the cards are hidden until it runs again.";
  if (!paused) return "The cards come back when the site hears that you have.";
  if (!session.isSaved.value) return "The clock runs until the site hears of this break.";
  const left = breaksLeft ? `You have ${plural(breaksLeft, "break")} left.` : "It is your last.";
  return `The clock has stopped. This break added 20 seconds. ${left}`;
}

export function PausePanel({ controls }: { controls: Controls }) {
  const title = controls.hasBreaks.value ? "On a break" : "Paused";
  const text = words(controls);
  const trouble = controls.session.trouble.value;
  useLayoutEffect(() => announce(`${title}. The cards are hidden.`), []);
  return (
    <section class="pause-panel panel night stack" aria-label={title}>
      <h2>{title}</h2>
      <p key={text} class="soft">
        {text}
      </p>
      <Button kind="primary" icon="play" large onClick={controls.togglePause}>
        Back to the game
      </Button>
      {trouble && wayOut(trouble, controls)}
    </section>
  );
}
