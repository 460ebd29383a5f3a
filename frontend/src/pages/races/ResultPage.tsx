import { useQuery } from "../../api/useQuery";
import { LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { Results } from "./Results";
import { fetchRace, raceLink } from "./races";

/** One race of the past. */
export default function ResultPage({ code, number }: { code: string; number: string }) {
  const { data } = useQuery(() => fetchRace(code), [code]);
  useTitle(`Results of race ${code.toUpperCase()}`);
  const isOpen = data?.joined && !data.closed;
  return (
    <Results code={code} number={Number(number)}>
      <LinkButton kind="primary" href={isOpen ? raceLink(code) : "/races"} large>
        {isOpen ? "Back to the race" : "Your races"}
      </LinkButton>
    </Results>
  );
}
