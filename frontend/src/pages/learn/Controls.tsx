import { VARIANTS, type Variant } from "../../rules/variants";
import { Shortcuts } from "../../table/Shortcuts";
import { Disclosure } from "./Disclosure";
import { Section } from "./Section";

export function Controls({ variant }: { variant?: Variant }) {
  const hasFoundations = !variant || VARIANTS[variant].has_foundations;
  return (
    <Section title="Controls">
      <dl class="panel learn-grid learn-controls">
        <div>
          <dt>Tap or click</dt>
          <dd>
            The card plays itself: {hasFoundations && "to its foundation if it can, otherwise "}
            to the first pile from the left where it fits. A King prefers an empty pile.
          </dd>
        </div>
        <div>
          <dt>Drag</dt>
          <dd>
            Choose the place yourself. The piles that would take the card light up. If dragging is
            awkward, turn on Select and place in <a href="/settings">Settings</a>.
          </dd>
        </div>
        <div>
          <dt>Keyboard</dt>
          <dd>
            A whole game can be played by keyboard, and with a screen reader. Press <kbd>?</kbd> at
            the table to see the keys.
          </dd>
        </div>
      </dl>
      <div class="panel learn-disclosures">
        <Disclosure title="Keyboard shortcuts">
          <Shortcuts />
        </Disclosure>
      </div>
    </Section>
  );
}
