import { t } from "@lingui/core/macro";
import { ApiError, errorOf, send } from "../api/client";
import { toast } from "./Toasts";

/** Offers text through the share sheet on a touch device, and otherwise copies it. */
export async function share(text: string): Promise<void> {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) return toast(t`This browser would not copy it.`);
  }
  toast(t`Copied. Paste it anywhere.`);
}

export async function shareFile(file: File): Promise<void> {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  }
}

/** Plain HTTP on a home network has no clipboard API. */
function copyBySelection(text: string): boolean {
  const focused = document.activeElement;
  const area = document.createElement("textarea");
  area.className = "visually-hidden";
  area.value = text;
  (focused?.closest("dialog") ?? document.body).append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** Saves a reply as a file. A plain link would fail without a word, or save half of one. */
export async function download(address: string, name: string): Promise<void> {
  const response = await send(new Request(address));
  if (!response.ok) throw errorOf(response, await response.json().catch(() => ({})));
  const file = await response.blob().catch(() => {
    throw new ApiError(0, "offline", t`The download stopped, so nothing was saved. Try again.`);
  });
  save(file, name);
}

export function save(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  // Safari asks first, and reads the file only then.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
