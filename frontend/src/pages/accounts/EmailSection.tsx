import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { api, type Schemas, unwrap, type Values } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/forms";
import { Await } from "../../ui/States";
import { attempt, toast } from "../../ui/Toasts";
import { allauth } from "./allauth";
import { type Access, ConfirmedForm } from "./ConfirmedForm";
import { hasNoMail, NoMailNotice } from "./forms";

type Address = Schemas["Address"];

function mailStatus({ verified, last_mail }: Address): string {
  if (hasNoMail()) return "";
  if (last_mail === "refused") {
    return verified
      ? t`The mail server did not take the last message to this address.`
      : t`The mail server did not take the link. Check the address, or try again later.`;
  }
  if (last_mail === "waiting")
    return verified ? t`A message is waiting to be sent.` : t`The link is waiting to be sent.`;
  if (verified) return "";
  if (last_mail === null) return t`Ask for a link to verify it.`;
  return me.value?.sends_mail
    ? t`The link was sent. Open it to verify the address.`
    : t`The link is on the server's console.`;
}

function EmailAddress(props: { address: Address; onSend: () => void; onRemove?: () => void }) {
  const { address, onSend, onRemove } = props;
  const { email, verified, last_mail } = address;
  async function sendLink() {
    const taken = await allauth.resendLink(email);
    toast(taken ? t`You asked for a new link.` : t`One link a minute, please. Try again shortly.`);
    onSend();
  }
  return (
    <div>
      <div class="row account-address">
        <p>
          <strong>{email}</strong>{" "}
          <span class={verified ? "badge good" : "badge gold"}>
            {verified ? t`Verified` : t`Not verified`}
          </span>
        </p>
        {!verified && last_mail !== "waiting" && !hasNoMail() && (
          <Button onClick={() => attempt(sendLink)}>
            {last_mail ? t`Send the link again` : t`Send a link`}
          </Button>
        )}
        {onRemove && (
          <Button aria-label={t`Remove ${email}`} onClick={onRemove}>
            {t`Remove`}
          </Button>
        )}
      </div>
      <p class="soft" role="status">
        {mailStatus(address)}
      </p>
    </div>
  );
}

const WHILE_WAITING_MS = 2000;

interface DialogProps {
  access: Access;
  removing?: string;
  onDone: () => void;
  onClose: () => void;
}

const emailField = ({ email }: Values) => (
  <Field label={t`Email`} name="email" type="email" autocomplete="email" autofocus error={email} />
);

/** Adds an address or, given `removing`, takes that one away. */
function EmailDialog({ access, removing, onDone, onClose }: DialogProps) {
  return (
    <Dialog title={removing ? t`Remove ${{ email: removing }}?` : t`Your email`} onClose={onClose}>
      <ConfirmedForm
        access={access}
        action={removing ? t`Remove email` : t`Save email`}
        onSubmit={async ({ email = "" }) => {
          await (removing ? allauth.removeEmail(removing) : allauth.addEmail(email));
          toast(removing ? t`Email removed.` : t`Email saved.`);
          onDone();
          onClose();
        }}
      >
        {removing ? undefined : emailField}
      </ConfirmedForm>
    </Dialog>
  );
}

export function EmailSection({ access }: { access: Access }) {
  const emails = useQuery(() => unwrap(api.GET("/api/v1/me/emails")), []);
  useEffect(() => {
    if (!emails.data?.some(({ last_mail }) => last_mail === "waiting")) return;
    const timer = setTimeout(emails.reload, WHILE_WAITING_MS);
    return () => clearTimeout(timer);
  }, [emails.data]);
  const [dialog, setDialog] = useState<{ removing?: string }>();
  return (
    <section class="panel stack">
      <h2>{t`Email`}</h2>
      <NoMailNotice />
      <Await query={emails}>
        {(addresses) => (
          <>
            {addresses.map((address) => (
              <EmailAddress
                key={address.email}
                address={address}
                onSend={emails.reload}
                onRemove={
                  addresses.length > 1 && address.verified
                    ? undefined
                    : () => setDialog({ removing: address.email })
                }
              />
            ))}
            {!hasNoMail() && (
              <>
                {addresses.length === 0 && (
                  <p class="soft">
                    {access.ways.some(({ kind }) => kind === "password")
                      ? t`Without an email, a forgotten password can't be reset.`
                      : t`With an email, you can set a password if you cannot log in.`}
                  </p>
                )}
                {addresses.length === 1 && !addresses[0]?.verified && (
                  <p class="soft">{t`Until it is verified, this address can't reset your password.`}</p>
                )}
                {addresses.length > 1 && (
                  <p class="soft">
                    {t`The new address replaces the old once it is verified. Until then it can't reset your password.`}
                  </p>
                )}
                <div class="row">
                  <Button icon="mail" onClick={() => setDialog({})}>
                    {addresses.length ? t`Change email` : t`Add an email`}
                  </Button>
                </div>
              </>
            )}
          </>
        )}
      </Await>
      {dialog && (
        <EmailDialog
          {...dialog}
          access={access}
          onDone={emails.reload}
          onClose={() => setDialog(undefined)}
        />
      )}
    </section>
  );
}
