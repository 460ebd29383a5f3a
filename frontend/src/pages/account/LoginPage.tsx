import { allauth } from "../../api/allauth";
import { authLink } from "../../session/links";
import { Field } from "../../ui/Field";
import { Form } from "../../ui/Form";
import { Doorway } from "./Doorway";
import { CurrentPasswordField } from "./PasswordFields";
import { useEntrance } from "./useEntrance";

export default function LoginPage() {
  const { next, submit, notice } = useEntrance(allauth.logIn);
  return (
    <Doorway title="Log in" lead="Welcome back. Games you played as a guest come with you.">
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
      <p>
        New here? <a href={authLink("signup", next)}>Sign up</a>
      </p>
      <p class="small">
        <a href="/account/reset">Forgot your password?</a>
      </p>
    </Doorway>
  );
}
