import { useEffect, useState } from "preact/hooks";
import { allauth, type Values } from "../../api/allauth";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { Await } from "../../ui/Await";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { toast } from "../../ui/Toasts";
import { type Access, ConfirmedForm } from "./ConfirmedForm";
import { EmailAddress } from "./EmailAddress";
import { hasNoMail, NoMailNotice } from "./NoMailNotice";

const WHILE_WAITING_MS = 2000;

interface DialogProps {
  access: Access;
  removing?: string;
  onDone: () => void;
  onClose: () => void;
}

const emailField = ({ email }: Values) => (
  <Field label="Email" name="email" type="email" autocomplete="email" autofocus error={email} />
);

/** Adds an address or, given `removing`, takes that one away. */
function EmailDialog({ access, removing, onDone, onClose }: DialogProps) {
  return (
    <Dialog title={removing ? `Remove ${removing}?` : "Your email"} onClose={onClose}>
      <ConfirmedForm
        access={access}
        action={removing ? "Remove email" : "Save email"}
        onSubmit={async ({ email = "" }) => {
          await (removing ? allauth.removeEmail(removing) : allauth.addEmail(email));
          toast(removing ? "Email removed." : "Email saved.");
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
      <h2>Email</h2>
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
                      ? "Without an email, a forgotten password can't be reset."
                      : "With an email, you can set a password if you are ever locked out."}
                  </p>
                )}
                {addresses.length === 1 && !addresses[0]?.verified && (
                  <p class="soft">Until it is verified, this address can't reset your password.</p>
                )}
                {addresses.length > 1 && (
                  <p class="soft">
                    The new address replaces the old once it is verified. Until then it can't reset
                    your password.
                  </p>
                )}
                <div class="row">
                  <Button icon="mail" onClick={() => setDialog({})}>
                    {addresses.length ? "Change email" : "Add an email"}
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
