import { t } from "@lingui/core/macro";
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

const askAgain = () =>
  hasNoMail()
    ? t({ message: "Get help", context: "with a forgotten password" })
    : t`Ask for a new link`;

function AskForLink() {
  const [sentTo, setSentTo] = useState<string>();
  async function ask(values: Values) {
    await allauth.requestReset(values);
    setSentTo(values.email);
  }
  return (
    <AuthPage
      title={t`Reset your password`}
      lead={t`You need the email address that you verified.`}
    >
      <NoMailNotice />
      <Form action={t`Send me a link`} onSubmit={ask}>
        {(errors) => (
          <Field
            label={t`Email`}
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
            {me.value?.sends_mail
              ? t`If an account has verified the address ${{ email: sentTo }}, its link is on the way.`
              : t`If an account has verified the address ${{ email: sentTo }}, its link is on the console.`}
          </Notice>
        )}
      </div>
      <p>
        <a href="/login">{t`Back to log in`}</a>
      </p>
    </AuthPage>
  );
}

function AskTheHost() {
  return (
    <AuthPage title={t`Reset your password`} lead={t`An administrator can set a new one for you.`}>
      <NoMailNotice />
      <p>
        <a href="/login">{t`Back to log in`}</a>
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
    toast(t`Password changed. Log in with the new one.`);
    route("/login", true);
  }
  if (check.error instanceof FormError) {
    return (
      <AuthPage title={t`This link doesn't work`} lead={t`A reset link can be used only once.`}>
        <Notice tone="bad">{check.error.message}</Notice>
        <div class="actions">
          <LinkButton kind="primary" href="/account/reset">
            {askAgain()}
          </LinkButton>
          <LinkButton href="/login">{t`Log in`}</LinkButton>
        </div>
      </AuthPage>
    );
  }
  return (
    <AuthPage
      title={t`Choose a new password`}
      lead={t`This logs you out on every device. It also removes your other ways to log in, such as passkeys. You can add them again.`}
    >
      <Await query={check}>
        {() => (
          <Form action={t`Save password`} onSubmit={reset}>
            {(errors) => <NewPasswordField label={t`New password`} error={errors.password} />}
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
