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
    <AuthPage title="Log in" lead="Welcome back. Games you played as a guest come with you.">
      <ProviderError options={options} />
      <Form action="Log in" onSubmit={submit}>
        {(errors) => (
          <>
            <Field
              label="Username"
              name="username"
              autocomplete="username"
              error={errors.username}
            />
            <CurrentPasswordField label="Password" error={errors.password} />
            {notice}
          </>
        )}
      </Form>
      <OtherWays
        ways={[
          Boolean(options?.passkeys) && {
            label: "Use a passkey",
            icon: "key",
            go: () => enter(passkeys.logIn),
          },
          providerWay(options),
        ]}
      />
      {maySignUp() ? (
        <p>
          New here? <a href={authLink("signup", next)}>Sign up</a>
        </p>
      ) : (
        <WhoMayJoin />
      )}
      <p class="small">
        <a href="/account/reset">Forgot your password?</a>
      </p>
    </AuthPage>
  );
}

export default function LoginPage() {
  return useBackFromProvider() ? <ProviderSignup /> : <Login />;
}
