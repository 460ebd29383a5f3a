import { allauth } from "../../api/allauth";
import type { Schemas } from "../../api/client";
import { me } from "../../session/me";
import { attempt } from "../../ui/attempt";
import { Button } from "../../ui/Button";
import { toast } from "../../ui/Toasts";
import { hasNoMail } from "./NoMailNotice";

type Address = Schemas["Address"];

function mailNews({ verified, last_mail }: Address): string {
  if (hasNoMail()) return "";
  if (last_mail === "refused") {
    return verified
      ? "The mail server did not take the last message to this address."
      : "The mail server did not take the link. Check the address, or try again later.";
  }
  if (last_mail === "waiting")
    return `${verified ? "A message" : "The link"} is waiting to be sent.`;
  if (verified) return "";
  if (last_mail === null) return "Ask for a link to verify it.";
  return me.value?.sends_mail
    ? "The link was sent. Open it to verify the address."
    : "The link is on the server's console.";
}

export function EmailAddress(props: {
  address: Address;
  onSend: () => void;
  onRemove?: () => void;
}) {
  const { address, onSend, onRemove } = props;
  const { email, verified, last_mail } = address;
  async function sendLink() {
    const taken = await allauth.resendLink(email);
    toast(taken ? "You asked for a new link." : "One link a minute, please. Try again shortly.");
    onSend();
  }
  return (
    <div>
      <div class="row account-address">
        <p>
          <strong>{email}</strong>{" "}
          <span class={verified ? "badge good" : "badge gold"}>
            {verified ? "Verified" : "Not verified"}
          </span>
        </p>
        {!verified && last_mail !== "waiting" && !hasNoMail() && (
          <Button onClick={() => attempt(sendLink)}>
            {last_mail ? "Send the link again" : "Send a link"}
          </Button>
        )}
        {onRemove && (
          <Button aria-label={`Remove ${email}`} onClick={onRemove}>
            Remove
          </Button>
        )}
      </div>
      <p class="soft" role="status">
        {mailNews(address)}
      </p>
    </div>
  );
}
