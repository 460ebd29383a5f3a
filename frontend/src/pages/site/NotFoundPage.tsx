import { LinkButton } from "../../ui/Button";
import { Sky, useTitle } from "../../ui/Page";

export default function NotFoundPage() {
  useTitle("Page not found");
  return (
    <Sky>
      <div class="state sky-message">
        <p class="eyebrow">Page not found</p>
        <h1>Off the trail</h1>
        <p class="soft">Nothing lives at this address. The link may be mistyped, or cut short.</p>
        <LinkButton kind="primary" large href="/">
          Go to today's board
        </LinkButton>
      </div>
    </Sky>
  );
}
