import { messageOf } from "./States";
import { toast } from "./Toasts";

/** Does what a button asked for, and says why if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast(messageOf(error));
  }
}
