import { ApiError, refusal, send } from "../api/client";

/** Saves a reply as a file. A plain link would fail without a word, or save half of one. */
export async function download(address: string, name: string): Promise<void> {
  const response = await send(new Request(address));
  if (!response.ok) throw refusal(response, await response.json().catch(() => ({})));
  const file = await response.blob().catch(() => {
    throw new ApiError(0, "offline", "The download broke off, so nothing was saved. Try again.");
  });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  // Safari asks first, and reads the file only then.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
