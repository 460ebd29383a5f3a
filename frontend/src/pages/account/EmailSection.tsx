import { useState } from "preact/hooks";
import { allauth, type EmailAddress } from "../../api/allauth";
import { useQuery } from "../../api/useQuery";
import { Await } from "../../ui/Await";
import { attempt } from "../../ui/attempt";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { Form } from "../../ui/Form";
import { toast } from "../../ui/Toasts";
import { NoMailNotice } from "./NoMailNotice";
import { CurrentPasswordField } from "./PasswordFields";

const LINK_SENT = "Open the link in the message to verify the address.";

function Address({ address, onRemove }: { address: EmailAddress; onRemove?: () => void }) {
  const { email, verified } = address;
  async function resend() {
    const sent = await allauth.resendLink(email);
    toast(sent ? LINK_SENT : "A link went out moments ago. Wait a minute to send another.");
  }
  return (
    <div class="row account-address">
      <p>
        <strong>{email}</strong>{" "}
        <span class={verified ? "badge good" : "badge gold"}>
          {verified ? "Verified" : "Not verified"}
        </span>
      </p>
      {!verified && <Button onClick={() => attempt(resend)}>Send the link again</Button>}
      {onRemove && (
        <Button aria-label={`Remove ${email}`} onClick={onRemove}>
          Remove
        </Button>
      )}
    </div>
  );
}

/** Adds an address or, given `removing`, takes that one away. Either needs the password. */
function EmailDialog(props: { removing?: string; onDone: () => void; onClose: () => void }) {
  const { removing, onDone, onClose } = props;
  return (
    <Dialog title={removing ? `Remove ${removing}?` : "Your email"} onClose={onClose}>
      <Form
        action={removing ? "Remove email" : "Save email"}
        onSubmit={async ({ email = "", password = "" }) => {
          await allauth.confirmPassword(password);
          await (removing ? allauth.removeEmail(removing) : allauth.addEmail(email));
          toast(removing ? "Email removed." : LINK_SENT);
          onDone();
          onClose();
        }}
      >
        {(errors) => (
          <>
            {!removing && (
              <Field
                label="Email"
                name="email"
                type="email"
                autocomplete="email"
                autofocus
                error={errors.email}
              />
            )}
            <CurrentPasswordField
              label="Your password"
              autofocus={Boolean(removing)}
              error={errors.password}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}

export function EmailSection() {
  const emails = useQuery(allauth.emails, []);
  const [dialog, setDialog] = useState<{ removing?: string }>();
  return (
    <section class="panel stack">
      <h2>Email</h2>
      <NoMailNotice />
      <Await query={emails}>
        {(addresses) => (
          <>
            {addresses.map((address) => (
              <Address
                key={address.email}
                address={address}
                onRemove={
                  addresses.length > 1 && address.verified
                    ? undefined
                    : () => setDialog({ removing: address.email })
                }
              />
            ))}
            {addresses.length === 0 && (
              <p class="soft">Without an email, a forgotten password can't be reset.</p>
            )}
            {addresses.length > 1 && (
              <p class="soft small">The new address replaces the old once it is verified.</p>
            )}
            <div class="row">
              <Button icon="mail" onClick={() => setDialog({})}>
                {addresses.length ? "Change email" : "Add an email"}
              </Button>
            </div>
          </>
        )}
      </Await>
      {dialog && (
        <EmailDialog {...dialog} onDone={emails.reload} onClose={() => setDialog(undefined)} />
      )}
    </section>
  );
}
