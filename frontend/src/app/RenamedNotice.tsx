import { api, unwrap } from "../api/client";
import { me } from "../session/me";
import { attempt } from "../ui/attempt";
import { Button } from "../ui/Button";
import { Notice } from "../ui/States";
import "./RenamedNotice.css";

async function dismiss(): Promise<void> {
  me.value = await unwrap(api.PATCH("/api/v1/me", { body: { seen_rename: true } }));
  document.getElementById("content")?.focus({ preventScroll: true });
}

/** Tells a player that staff changed their name, on every device until they dismiss it on one. */
export function RenamedNotice() {
  if (!me.value?.renamed_from) return null;
  return (
    <Notice>
      <div class="renamed">
        <span>
          Staff changed your name from <bdi>{me.value.renamed_from}</bdi> to{" "}
          <strong>
            <bdi>{me.value.username}</bdi>
          </strong>
          . Log in with the new name. Your password and games are the same.
        </span>
        <Button onClick={() => attempt(dismiss)}>Got it</Button>
      </div>
    </Notice>
  );
}
