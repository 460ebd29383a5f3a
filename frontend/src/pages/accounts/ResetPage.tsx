import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { FormError, type Values } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me, refreshMe } from "../../session/me";
import { LinkButton } from "../../ui/Button";
import { Field, Form } from "../../ui/forms";
import { WithMe } from "../../ui/Members";
import { Await, Notice } from "../../ui/States";
import { toast } from "../../ui/Toasts";
import { allauth } from "./allauth";
import { AuthPage, hasNoMail, NewPasswordField, NoMailNotice } from "./forms";

const askAgain = () => (hasNoMail() ? "Get help" : "Ask for a new link");

function AskForLink() {
  const [sentTo, setSentTo] = useState<string>();
  async function ask(values: Values) {
    await allauth.requestReset(values);
    setSentTo(values.email);
  }
  return (
    <AuthPage title="Reset your password" lead="You need the email address that you verified.">
      <NoMailNotice />
      <Form action="Send me a link" onSubmit={ask}>
        {(errors) => (
          <Field
            label="Email"
            name="email"
            type="email"
            autocomplete="email"
            error={errors.email}
          />
        )}
      </Form>
      <div role="status">
        {sentTo && (
          <Notice tone="good">
            If an account has verified the address {sentTo}, its link is{" "}
            {me.value?.sends_mail ? "on the way" : "on the console"}.
          </Notice>
        )}
      </div>
      <p>
        <a href="/login">Back to log in</a>
      </p>
    </AuthPage>
  );
}

function AskTheHost() {
  return (
    <AuthPage title="Reset your password" lead="An administrator can set a new one for you.">
      <NoMailNotice />
      <p>
        <a href="/login">Back to log in</a>
      </p>
    </AuthPage>
  );
}

function ChoosePassword({ resetKey }: { resetKey: string }) {
  const { route } = useLocation();
  const check = useQuery(() => allauth.checkResetKey(resetKey), [resetKey], { once: true });
  async function reset(values: Values) {
    await allauth.resetPassword({ ...values, key: resetKey });
    await refreshMe();
    toast("Password changed. Log in with the new one.");
    route("/login", true);
  }
  if (check.error instanceof FormError) {
    return (
      <AuthPage title="This link doesn't work" lead="A reset link can be used only once.">
        <Notice tone="bad">{check.error.message}</Notice>
        <div class="actions">
          <LinkButton kind="primary" href="/account/reset">
            {askAgain()}
          </LinkButton>
          <LinkButton href="/login">Log in</LinkButton>
        </div>
      </AuthPage>
    );
  }
  return (
    <AuthPage title="Choose a new password" lead="This logs you out on every device.">
      <Await query={check}>
        {() => (
          <Form action="Save password" onSubmit={reset}>
            {(errors) => <NewPasswordField label="New password" error={errors.password} />}
          </Form>
        )}
      </Await>
      <p class="small">
        <a href="/account/reset">{askAgain()}</a>
      </p>
    </AuthPage>
  );
}

export default function ResetPage() {
  const { key } = useLocation().query;
  if (key) return <ChoosePassword resetKey={key} />;
  return <WithMe>{() => (hasNoMail() ? <AskTheHost /> : <AskForLink />)}</WithMe>;
}
