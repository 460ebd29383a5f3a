import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { authLink, maySignUp } from "../../session/login";
import { Field, Form } from "../../ui/forms";
import { WhoMayJoin } from "../../ui/Members";
import { allauth } from "./allauth";
import { AuthPage, CurrentPasswordField, OtherWays } from "./forms";
import {
  ProviderError,
  ProviderSignup,
  providerWay,
  useBackFromProvider,
  useLoginForm,
  useLoginOptions,
} from "./login";
import { passkeys } from "./passwordless";

function Login() {
  const { next, submit, enter, notice } = useLoginForm(allauth.logIn);
  const options = useLoginOptions().data;
  return (
    <AuthPage title={t`Log in`} lead={t`Welcome back. Games you played as a guest come with you.`}>
      <ProviderError options={options} />
      <Form action={t`Log in`} onSubmit={submit}>
        {(errors) => (
          <>
            <Field
              label={t`Username`}
              name="username"
              autocomplete="username"
              error={errors.username}
            />
            <CurrentPasswordField label={t`Password`} error={errors.password} />
            {notice}
          </>
        )}
      </Form>
      <OtherWays
        ways={[
          Boolean(options?.passkeys) && {
            label: t`Use a passkey`,
            icon: "key",
            go: () => enter(passkeys.logIn),
          },
          providerWay(options),
        ]}
      />
      {maySignUp() ? (
        <p>
          <Trans>
            New here? <a href={authLink("signup", next)}>Sign up</a>
          </Trans>
        </p>
      ) : (
        <WhoMayJoin />
      )}
      <p class="small">
        <a href="/account/reset">{t`Forgot your password?`}</a>
      </p>
    </AuthPage>
  );
}

export default function LoginPage() {
  return useBackFromProvider() ? <ProviderSignup /> : <Login />;
}
