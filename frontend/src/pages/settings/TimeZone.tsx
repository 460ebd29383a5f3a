/** The account's time zone: its row in Settings, and the offer to follow the device. */

import { t } from "@lingui/core/macro";
import { deviceZone } from "../../api/client";
import { changeMe, me } from "../../session/me";
import { stored } from "../../session/storage";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/forms";
import { Notice } from "../../ui/States";
import { attempt, toast } from "../../ui/Toasts";
import { useToday } from "../common/boards";
import { localMoment } from "../common/dates";

export const zoneName = (zone: string) => zone.replaceAll("_", " ");

/** A zone can have several names, such as Asia/Calcutta and Asia/Kolkata. */
function isDevices(zone: string): boolean {
  try {
    const named = new Intl.DateTimeFormat("en", { timeZone: zone }).resolvedOptions().timeZone;
    return [zone, named].includes(deviceZone());
  } catch {
    // A zone that is newer than this browser.
    return false;
  }
}

/** For each account, the zone that this device was in when the player last chose or declined. */
const answered = stored<Record<string, unknown>>("zone-offer", Object);

function noteAnswer(): void {
  answered.update((all) => ({ ...all, [me.value?.account ?? ""]: deviceZone() }));
}

async function change(time_zone: string): Promise<void> {
  await changeMe({ time_zone });
  noteAnswer();
  toast(t`Your time zone is saved: ${{ zone: zoneName(time_zone) }}.`);
}

function WhenItApplies() {
  const today = useToday().data;
  return today
    ? t`A change applies when your current day ends: ${{ moment: localMoment(today.ends_at) }}.`
    : t`A change applies when your current day ends.`;
}

export function TimeZoneSetting() {
  if (!me.value?.username) return null;
  const zone = me.value.time_zone ?? "";
  const names = new Set([...Intl.supportedValuesOf("timeZone"), "UTC", deviceZone(), zone]);
  const options = [...names].sort().map((value) => ({
    value,
    label: zoneName(value) || t`The site's time zone`,
  }));
  return (
    <section class="panel stack">
      <h2>{t`Time zone`}</h2>
      <Select
        label={t`Time zone`}
        options={options}
        value={zone}
        onChange={(chosen) => attempt(() => change(chosen))}
      />
      <p class="soft small">
        {t`You get a new daily board at midnight in this time zone. Reminders use it too.`}{" "}
        {zone && <WhenItApplies />}
      </p>
    </section>
  );
}

export function TimeZoneOffer() {
  const zone = me.value?.time_zone;
  const here = deviceZone();
  if (!zone || isDevices(zone) || answered.value[me.value?.account ?? ""] === here) return null;
  const [oldZone, newZone] = [zoneName(zone), zoneName(here)];
  async function answer(step: () => unknown) {
    await step();
    document.getElementById("content")?.focus({ preventScroll: true });
  }
  return (
    <Notice>
      <div class="renamed">
        <span>
          {t`This device's time zone is ${newZone}. Your daily board follows ${oldZone}.`}{" "}
          <WhenItApplies />
        </span>
        <div class="row">
          <Button onClick={() => attempt(() => answer(() => change(here)))}>
            {t`Use ${newZone}`}
          </Button>
          <Button kind="quiet" onClick={() => answer(noteAnswer)}>
            {t`Keep ${oldZone}`}
          </Button>
        </div>
      </div>
    </Notice>
  );
}
