/** Settings that the table offers once on a device, to the players whom they would help. */

import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import type { Position } from "../../rules/position";
import { VARIANTS } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { stored } from "../../session/storage";
import { Dock } from "../../table/Dock";
import { Button } from "../../ui/Button";

const OFFERS = {
  large_print: { title: t`Use large print on the cards?`, text: t`Your device uses large text.` },
  four_colours: {
    title: t`Give each suit its own colour?`,
    text: t({
      message: "In this game, cards build by suit.",
      comment: "A card can be put only on a card of its own suit.",
    }),
  },
};

type Offer = keyof typeof OFFERS;

const offered = stored("offered", (found): Offer[] => (Array.isArray(found) ? found : []));

/** In pixels. The first step above the usual size is 19 on iOS, and 18.4 on Android. */
const LARGE_TEXT = 18;
/** Where the device's text size shows: in most browsers, in Safari, and in Chrome on Android. */
// Not translated: CSS.
const TEXT_SIZES = [
  "font-size: medium",
  "font: -apple-system-body",
  "font-size: calc(16px * env(preferred-text-scale, 1))",
];

function hasLargeText(): boolean {
  const probe = document.body.appendChild(document.createElement("span"));
  const isLarge = TEXT_SIZES.some((style) => {
    probe.style.cssText = style;
    return Number.parseFloat(getComputedStyle(probe).fontSize) >= LARGE_TEXT;
  });
  probe.remove();
  return isLarge;
}

/** The offer to make now, if there is one. */
export function useOffer({ variant }: Position): Offer | undefined {
  const [isTextLarge] = useState(hasLargeText);
  const helps = { large_print: isTextLarge, four_colours: VARIANTS[variant].by_suit };
  return (Object.keys(OFFERS) as Offer[]).find(
    (offer) => helps[offer] && !preferences.value[offer] && !offered.value.includes(offer),
  );
}

/** A player who makes this many moves without answering does not want it. */
const MOVES_TO_DECLINE = 3;

export function OfferDock({ offer, moves }: { offer: Offer; moves: number }) {
  const [firstMoves] = useState(moves);
  const close = () => offered.update((all) => [...all, offer]);
  const accept = () => {
    setPreference(offer, true);
    close();
  };
  useEffect(() => {
    if (moves - firstMoves >= MOVES_TO_DECLINE) close();
  }, [moves]);
  return (
    <Dock icon="eye" {...OFFERS[offer]} onClose={close}>
      <Button onClick={accept}>{t`Yes`}</Button>
    </Dock>
  );
}
