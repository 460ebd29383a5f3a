import { t } from "@lingui/core/macro";
import { computed, signal } from "@preact/signals";
import { refresh } from "./refresh";

/** `down` is a device that has a network and a site that does not answer. */
type Connection = "fine" | "slow" | "offline" | "down";

const SLOW_MS = 3000;
/** On a poor network a request may hang for minutes, and its button with it. */
const LONGEST_WAIT_MS = 30_000;
const RETRY_MS = 5000;
const GATEWAY_FAILURES = [502, 503, 504];

const hasNetwork = signal(true);
const answers = signal(true);
const slowRequests = signal(0);
let retry: ReturnType<typeof setTimeout> | undefined;

/** How the site can be reached, going by the device and by the latest requests. */
export const connection = computed<Connection>(() => {
  if (!hasNetwork.value) return "offline";
  if (!answers.value) return "down";
  return slowRequests.value ? "slow" : "fine";
});

export const isCutOff = computed(() => !hasNetwork.value || !answers.value);

export const CONNECTION_WORDS = {
  slow: t`The site is slow to answer.`,
  offline: t`You are offline.`,
  down: t`The site isn't answering.`,
};

export function noteNetwork(isOnline: boolean): void {
  hasNetwork.value = isOnline;
  // What failed for want of a network says nothing about the site.
  answers.value = true;
  if (isOnline) refresh();
}

function noteAnswer(answered: boolean): void {
  answers.value = answered;
  if (answered || retry) return;
  // The jitter keeps every player from returning at once after an outage.
  const wait = RETRY_MS * (1 + Math.random());
  retry = setTimeout(() => {
    retry = undefined;
    refresh();
  }, wait);
}

/** `fetch`, from which `connection` learns. After a failure, everything is soon loaded again. */
export async function watchedFetch(request: Request): Promise<Response> {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowRequests.value++;
  }, SLOW_MS);
  const limit = new AbortController();
  const deadline = setTimeout(() => limit.abort(new Error()), LONGEST_WAIT_MS);
  request.signal.addEventListener("abort", () => limit.abort(request.signal.reason));
  try {
    const response = await fetch(request, { signal: limit.signal });
    noteAnswer(!GATEWAY_FAILURES.includes(response.status));
    return response;
  } catch (error) {
    const wasCalledOff = error instanceof DOMException && error.name === "AbortError";
    if (!wasCalledOff) noteAnswer(false);
    throw error;
  } finally {
    clearTimeout(timer);
    clearTimeout(deadline);
    if (isSlow) slowRequests.value--;
  }
}
