import { t } from "@lingui/core/macro";
import { LinkButton } from "../../ui/Button";
import { Sky, useTitle } from "../../ui/Page";

export default function NotFoundPage() {
  useTitle(t`Page not found`);
  return (
    <Sky>
      <div class="state sky-message">
        <p class="eyebrow">{t`Page not found`}</p>
        <h1>{t`There is no such page`}</h1>
        <p class="soft">{t`The link may be wrong or incomplete.`}</p>
        <LinkButton kind="primary" large href="/">
          {t`Go to today's board`}
        </LinkButton>
      </div>
    </Sky>
  );
}
