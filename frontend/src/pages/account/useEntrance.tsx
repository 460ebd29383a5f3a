import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import type { Values } from "../../api/allauth";
import { forgetInvitation } from "../../session/invitation";
import { safeNext } from "../../session/links";
import { me, refreshMe } from "../../session/me";
import { attempt } from "../../ui/attempt";
import { Button, LinkButton } from "../../ui/Button";
import { Notice } from "../../ui/States";
import { logOut } from "./leaving";

/**
 * Goes on to the page in `?next=` once the form has let the player in. If another tab logs in
 * first, the form does nothing, and `notice` says so.
 */
export function useEntrance(send: (values: Values) => Promise<{ status: number }>) {
  const { query, route } = useLocation();
  const next = safeNext(query.next);
  const [isWaiting, setWaiting] = useState(false);

  useEffect(() => {
    let isOpen = true;
    // What was known on arrival may be a login that has since ended.
    refreshMe().then(
      ({ username }) => (username && isOpen ? route(next, true) : setWaiting(true)),
      () => setWaiting(true),
    );
    return () => {
      isOpen = false;
    };
  }, []);

  async function enter(letIn: () => Promise<{ status: number }>, typed = ""): Promise<void> {
    setWaiting(false);
    try {
      const { status } = await letIn();
      const { username } = await refreshMe();
      const isAsTyped = username?.toLowerCase() === typed.trim().toLowerCase();
      if (username && (status === 200 || isAsTyped)) {
        route(next, true);
        return forgetInvitation();
      }
    } catch (error) {
      setWaiting(true);
      throw error;
    }
    setWaiting(true);
  }

  const submit = (values: Values) => enter(() => send(values), values.username);

  const username = me.value?.username;
  const notice = isWaiting && username && (
    <Notice tone="bad">
      <div class="stack">
        <p>
          Another tab has logged in as <strong>{username}</strong>, so this form can't be used. Go
          on as them, or log out first.
        </p>
        <div class="actions">
          <LinkButton href={next}>Go on</LinkButton>
          <Button onClick={() => attempt(logOut)}>Log out</Button>
        </div>
      </div>
    </Notice>
  );
  return { next, submit, enter, notice };
}
