import { t } from "@lingui/core/macro";
import { useQuery } from "../../api/useQuery";
import { LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { Results } from "./Results";
import { fetchResult, raceLink } from "./races";

/** One race of the past. It never reads the present one, which would count as being there. */
export default function ResultPage({ code, number }: { code: string; number: string }) {
  const { data } = useQuery(() => fetchResult(code, Number(number)), [code, number]);
  useTitle(t`Results of race ${{ code: code.toUpperCase() }}`);
  const isOpen = data?.joined && !data.closed;
  return (
    <Results code={code} number={Number(number)}>
      <LinkButton kind="primary" href={isOpen ? raceLink(code) : "/races"} large>
        {isOpen ? t`Go to the lobby` : t`Your races`}
      </LinkButton>
    </Results>
  );
}
