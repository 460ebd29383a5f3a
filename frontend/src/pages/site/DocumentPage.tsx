import { ph, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useLocation } from "preact-iso";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { site } from "../../session/site";
import { PageHead } from "../../ui/Page";
import { Await } from "../../ui/States";

/** The privacy page or the terms. */
export default function DocumentPage() {
  const document = useLocation().path.includes("terms") ? "terms" : "privacy";
  const query = useQuery(
    () => unwrap(api.GET("/api/v1/site/{document}", { params: { path: { document } } })),
    [document],
  );
  const { contact } = site.value;
  return (
    <div class="stack narrow">
      <PageHead title={document === "terms" ? t`Terms` : t`Privacy`} />
      <Await query={query}>
        {({ html }) => <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />}
      </Await>
      {contact && query.data && (
        <p class="prose">
          <Trans>
            Questions go to <a href={contact.url}>{ph({ contact: contact.label })}</a>.
          </Trans>
        </p>
      )}
    </div>
  );
}
