import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { shortName } from "../../rules/variants";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { share } from "../../ui/share";
import { type Race, raceLink } from "./races";
import "./Invitation.css";

function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="The link as a QR code"
    >
      <path d={squares.join("")} />
    </svg>
  );
}

/** Three ways to bring someone in: a link to send, a code to say, and a picture to scan. */
export function Invitation({ race }: { race: Race }) {
  const [isEnlarged, setIsEnlarged] = useState(false);
  const link = location.origin + raceLink(race.code);
  return (
    <section class="panel race-invitation" aria-label="Invite">
      <div>
        <h2 class="eyebrow">Race code</h2>
        <p class="race-code" translate={false}>
          {race.code}
        </p>
        <Button
          kind={race.players.length < 2 ? "primary" : "plain"}
          icon="share"
          onClick={() =>
            share(`Race me at ${shortName(race.variant)}: same deal, same start.\n${link}`)
          }
        >
          Send link
        </Button>
      </div>
      <button type="button" aria-label="Enlarge the QR code" onClick={() => setIsEnlarged(true)}>
        <QrCode text={link} />
      </button>
      <p class="race-link soft small" translate={false}>
        {link}
      </p>
      {isEnlarged && (
        <Dialog title="Scan to join" onClose={() => setIsEnlarged(false)}>
          <QrCode text={link} />
        </Dialog>
      )}
    </section>
  );
}
