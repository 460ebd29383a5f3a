/** What a form holds until it is sent or closed, so that it outlasts a login that ends and a reload. */

import { useState } from "preact/hooks";
import type { Values } from "../api/client";
import { me } from "../session/me";

/** Only this tab has it, and only this account is shown it. */
function withDraft<Result>(form: string, use: (key: string) => Result): Result | undefined {
  const account = me.value?.account;
  try {
    return account ? use(`yukon.draft.${account}.${form}`) : undefined;
  } catch {
    // The browser blocks storage, or has filled it.
    return undefined;
  }
}

function draftOf(form: string): Values | undefined {
  return withDraft(form, (key) => JSON.parse(sessionStorage.getItem(key) ?? "null")) ?? undefined;
}

export function keepDraft(form: string, values: Values): void {
  withDraft(form, (key) => sessionStorage.setItem(key, JSON.stringify(values)));
}

export function dropDraft(form: string): void {
  withDraft(form, (key) => sessionStorage.removeItem(key));
}

/** What the form held when it was last left unsent. */
export function useDraft(form: string): Values | undefined {
  return useState(() => draftOf(form))[0];
}

/** Whether the form's dialog is open. It opens by itself on a draft, and closing it drops that. */
export function useDraftDialog(form: string): [boolean, (isOpen: boolean) => void] {
  const [chosen, choose] = useState<boolean>();
  const setOpen = (isOpen: boolean) => {
    if (!isOpen) dropDraft(form);
    choose(isOpen);
  };
  return [chosen ?? Boolean(draftOf(form)), setOpen];
}
