import { allauth } from "../../api/allauth";
import { removeDevice } from "../../offline/push";
import { noteLogout } from "../../session/me";
import { forgetPreferences } from "../../session/preferences";
import { choosePaceMate } from "../daily/paceMate";

export async function logOut(): Promise<void> {
  // If this fails, the site learns from the push service that the device is gone.
  await removeDevice().catch(() => {});
  await allauth.logOut();
  await forgetPlayer();
}

/** After a logout or a deletion. Games and the push subscription follow `me` by themselves. */
export async function forgetPlayer(): Promise<void> {
  forgetPreferences();
  choosePaceMate("");
  await noteLogout();
}
