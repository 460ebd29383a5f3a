import { useLayoutEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { ApiError } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { dealGame } from "../../game/opening";
import { isVariant } from "../../rules/variants";
import { site } from "../../session/site";
import { LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/useTitle";
import { chooseLinkedGrade, shuffleOf } from "./dealing";
import { Waiting } from "./Screen";

async function deal(variant: string, grade?: string): Promise<string> {
  if (!isVariant(variant)) throw new ApiError(400, "unknown_variant", "There is no such game.");
  chooseLinkedGrade(variant, grade);
  // The table's code loads while the server shuffles.
  const [address] = await Promise.all([dealGame(shuffleOf(variant)), import("./GamePage")]);
  return address;
}

/** Deals a shuffle, and gives way to its table so that Back and reload do not deal again. */
export default function NewGamePage({ variant }: { variant: string }) {
  const { query, route } = useLocation();
  const {
    data: address,
    error,
    reload,
  } = useQuery(() => deal(variant, query.grade), [], { once: true });
  useTitle("New game");
  useLayoutEffect(() => {
    if (address) route(address, true);
  }, [address]);
  return (
    <Waiting title={site.value.name} doing="Shuffling" error={error} onRetry={reload}>
      <LinkButton href="/">Choose a game</LinkButton>
    </Waiting>
  );
}
