import { allauth } from "../../api/allauth";
import { maySignUp } from "../../session/invitation";
import { authLink } from "../../session/links";
import { Field } from "../../ui/Field";
import { Form } from "../../ui/Form";
import { WhoMayJoin } from "../../ui/Members";
import { Doorway } from "./Doorway";
import { OtherWays } from "./OtherWays";
import { CurrentPasswordField } from "./PasswordFields";
import {
  ProviderSignup,
  ProviderTrouble,
  providerWay,
  useBackFromProvider,
} from "./ProviderSignup";
import { passkeys } from "./passkeys";
import { useEntrance } from "./useEntrance";
import { useOffer } from "./useOffer";

function Login() {
  const { next, submit, enter, notice } = useEntrance(allauth.logIn);
  const offer = useOffer().data;
  return (
    <Doorway title="Log in" lead="Welcome back. Games you played as a guest come with you.">
      <ProviderTrouble offer={offer} />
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
          Boolean(offer?.passkeys) && {
            label: "Use a passkey",
            icon: "key",
            go: () => enter(passkeys.logIn),
          },
          providerWay(offer),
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
    </Doorway>
  );
}

export default function LoginPage() {
  return useBackFromProvider() ? <ProviderSignup /> : <Login />;
}
