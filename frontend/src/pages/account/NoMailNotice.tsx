import { me } from "../../session/me";
import { Notice } from "../../ui/States";

export function NoMailNotice() {
  if (me.value?.sends_mail !== false) return null;
  return (
    <Notice>
      This site is not set up to send mail. Its messages are printed on the server's console, so ask
      whoever runs it for your link.
    </Notice>
  );
}
