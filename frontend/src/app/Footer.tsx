import { useQuery } from "../api/useQuery";
import { refreshSite, site } from "../session/site";

export function Footer() {
  useQuery(refreshSite, [], { everyMs: 600_000 });
  return (
    <footer class="site-footer small">
      {site.value.links.map(({ label, url }) => (
        <a key={label + url} href={url}>
          {label}
        </a>
      ))}
    </footer>
  );
}
