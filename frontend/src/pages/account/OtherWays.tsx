import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import type { IconName } from "../../ui/Icon";
import { messageOf, Notice } from "../../ui/States";
import "./OtherWays.css";

export interface Way {
  label: string;
  icon: IconName;
  go: () => unknown;
}

/** A button for each way that is on offer. They follow an "or", unless they are all there is. */
export function OtherWays({ ways, alone }: { ways: (Way | false)[]; alone?: boolean }) {
  const [busy, setBusy] = useState(false);
  const [trouble, setTrouble] = useState("");
  const offered = ways.filter((way) => way !== false);
  if (offered.length === 0) return null;

  async function take({ go }: Way) {
    setBusy(true);
    setTrouble("");
    try {
      await go();
    } catch (error) {
      setTrouble(messageOf(error));
    }
    setBusy(false);
  }

  return (
    <div class="other-ways">
      {!alone && <p class="other-ways-or soft small">or</p>}
      {trouble && <Notice tone="bad">{trouble}</Notice>}
      {offered.map((way, place) => (
        <Button key={place} icon={way.icon} busy={busy} onClick={() => take(way)}>
          {way.label}
        </Button>
      ))}
    </div>
  );
}
