import { signal } from "@preact/signals";
import { site } from "../session/site";
import { recall, remember } from "../session/storage";
import { IconButton } from "../ui/Button";
import "./Announcement.css";

const dismissed = signal(recall("announcement"));

function dismiss(): void {
  dismissed.value = site.value.announcement;
  remember("announcement", dismissed.value);
  document.getElementById("content")?.focus({ preventScroll: true });
}

/** What staff have to say. Dismissing it hides only these words, and only on this device. */
export function Announcement() {
  const text = site.value.announcement;
  if (!text || text === dismissed.value) return null;
  return (
    <section class="announcement spread" aria-label="Announcement">
      <p dir="auto">{text}</p>
      <IconButton icon="close" label="Dismiss the announcement" onClick={dismiss} />
    </section>
  );
}
