/** What is done now and then, once the service worker has stored the app. */

import { connection } from "../api/connection";
import { keepStorage } from "../session/storage";
import { needsDeals, topUpDeals } from "./deals";

const RELEASE_CHECK_MS = 10 * 60_000;
/** A new site makes its first deals only when it is asked for them. */
const FIRST_RETRY_MS = 2000;

let checkedAt = Date.now();
let retryMs = FIRST_RETRY_MS;
let isFetching = false;

export async function keepUp(registration: ServiceWorkerRegistration): Promise<void> {
  fetchMissingDeals();
  if (matchMedia("(display-mode: standalone)").matches) keepStorage();
  await activation(registration);
  const script = document.querySelector<HTMLScriptElement>("script[type=module]");
  registration.active?.postMessage(script?.getAttribute("src"));
  // A browser looks for a new release when a page loads, but an installed app is mostly resumed.
  if (Date.now() - checkedAt > RELEASE_CHECK_MS) {
    await registration.update();
    checkedAt = Date.now();
  }
}

function activation({ active, installing, waiting }: ServiceWorkerRegistration): Promise<void> {
  const worker = installing ?? waiting;
  return new Promise((resolve) => {
    if (active) resolve();
    worker?.addEventListener("statechange", () => worker.state === "activated" && resolve());
  });
}

async function fetchMissingDeals(): Promise<void> {
  if (isFetching || !needsDeals() || connection.peek() === "offline") return;
  isFetching = true;
  try {
    await topUpDeals();
    retryMs = needsDeals() ? retryMs * 2 : FIRST_RETRY_MS;
    if (needsDeals()) setTimeout(fetchMissingDeals, retryMs / 2);
  } catch {
    // The next refresh tries again.
  }
  isFetching = false;
}
