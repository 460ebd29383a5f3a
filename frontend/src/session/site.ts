import { signal } from "@preact/signals";
import { api, type Schemas, unwrap } from "../api/client";

type Site = Schemas["Site"];

function fromPage(): Site {
  // The rules pages are also drawn at build time, where there is no document.
  return JSON.parse(globalThis.document?.getElementById("site")?.textContent ?? "{}");
}

/** The site's name, logo and links. They come with the page, which may have been stored. */
export const site = signal(fromPage());

export async function refreshSite(): Promise<void> {
  site.value = await unwrap(api.GET("/api/v1/site"));
}
