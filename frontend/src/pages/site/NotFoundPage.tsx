import { LinkButton } from "../../ui/Button";
import { Sky, useTitle } from "../../ui/Page";

export default function NotFoundPage() {
  useTitle("Page not found");
  return (
    <Sky>
      <div class="state sky-message">
        <p class="eyebrow">Page not found</p>
        <h1>There is no such page</h1>
        <p class="soft">The link may be wrong or incomplete.</p>
        <LinkButton kind="primary" large href="/">
          Go to today's board
        </LinkButton>
      </div>
    </Sky>
  );
}
