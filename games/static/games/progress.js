// Keeps a batch's page up to date until its work is done.

const POLL_MS = 1000;

while (document.querySelector("#progress[data-working]")) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) continue;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  // While the work goes on, only the figures change, so that no button loses the focus.
  const id = fresh.querySelector("#progress[data-working]") ? "progress" : "content";
  document.getElementById(id).replaceWith(fresh.getElementById(id));
}
