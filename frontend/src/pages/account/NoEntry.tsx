import { authLink } from "../../session/links";
import { LinkButton } from "../../ui/Button";
import { Notice } from "../../ui/States";
import { Doorway } from "./Doorway";

/** In place of the sign-up form, for someone who may not sign up. */
export function NoEntry({ refusal, next }: { refusal: string; next: string }) {
  return (
    <Doorway title="Sign up" lead="Ordinary deals need no account. The daily board does.">
      <Notice>{refusal}</Notice>
      <LinkButton kind="primary" large href="/play/kings">
        Play as a guest
      </LinkButton>
      <p>
        Have an account? <a href={authLink("login", next)}>Log in</a>
      </p>
    </Doorway>
  );
}
