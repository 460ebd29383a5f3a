import { allauth } from "../../api/allauth";
import { authLink } from "../../session/links";
import { Field } from "../../ui/Field";
import { Form } from "../../ui/Form";
import { Doorway } from "./Doorway";
import { NewPasswordField } from "./PasswordFields";
import { useEntrance } from "./useEntrance";

export default function SignupPage() {
  const { next, submit, notice } = useEntrance(allauth.signUp);
  return (
    <Doorway title="Sign up" lead="Play the daily board, build a streak, and keep your games.">
      <Form action="Sign up" onSubmit={submit}>
        {(errors) => (
          <>
            <Field
              label="Username"
              name="username"
              autocomplete="username"
              hint="Shown on leaderboards. Letters, digits and . _ -"
              error={errors.username}
            />
            <NewPasswordField label="Password" error={errors.password} />
            <Field
              label="Email"
              name="email"
              type="email"
              autocomplete="email"
              optional
              hint="Used only to reset a forgotten password."
              error={errors.email}
            />
            {notice}
          </>
        )}
      </Form>
      <p>
        Have an account? <a href={authLink("login", next)}>Log in</a>
      </p>
    </Doorway>
  );
}
