import { me } from "../../session/me";
import { site } from "../../session/site";
import { Notice } from "../../ui/States";

/** Whether the site has said that it neither sends nor prints mail. */
export function hasNoMail(): boolean {
  return me.value?.sends_mail === false && !me.value.prints_mail;
}

export function NoMailNotice() {
  if (me.value?.sends_mail !== false) return null;
  const { contact } = site.value;
  const host = contact ? <a href={contact.url}>{contact.label}</a> : "whoever runs this site";
  return hasNoMail() ? (
    <Notice>This site sends no mail. If you can't log in, ask {host} for a new password.</Notice>
  ) : (
    <Notice>
      This site is not set up to send mail. Its messages are printed on the server's console, so ask{" "}
      {host} for your link.
    </Notice>
  );
}
