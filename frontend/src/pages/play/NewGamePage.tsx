import { t } from "@lingui/core/macro";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { ApiError } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { isVariant, VARIANTS } from "../../rules/variants";
import { isUntouched } from "../../session/login";
import { hasPlayed } from "../../session/preferences";
import { site } from "../../session/site";
import { Button, LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { Empty } from "../../ui/States";
import { Heading, Waiting } from "./Screen";
import { chooseLinkedGrade, dealGame, shuffleOf } from "./start";

async function deal(variant: string, mayTeach: boolean, grade?: string): Promise<string> {
  if (!isVariant(variant)) throw new ApiError(400, "unknown_variant", t`There is no such game.`);
  chooseLinkedGrade(variant, grade);
  if (mayTeach && !hasPlayed()) return `/learn/${variant}/1`;
  // The table's code loads while the server shuffles.
  const [address] = await Promise.all([dealGame(shuffleOf(variant)), import("./GamePage")]);
  return address;
}

/** Deals a shuffle, and gives way to its table so that Back and reload do not deal again. */
function Dealing({ variant, mayTeach }: { variant: string; mayTeach: boolean }) {
  const { query, route } = useLocation();
  const {
    data: address,
    error,
    reload,
  } = useQuery(() => deal(variant, mayTeach, query.grade), [], { once: true });
  useLayoutEffect(() => {
    if (address) route(address, true);
  }, [address]);
  return (
    <Waiting
      title={site.value.name}
      doing={t({ message: "Shuffling", comment: "Shown while the cards are being shuffled." })}
      error={error}
      onRetry={reload}
    >
      <LinkButton href="/">{t`Choose a game`}</LinkButton>
    </Waiting>
  );
}

/**
 * A link that was pressed in the app deals at once, or takes a newcomer to the first lesson.
 * An address that was only opened asks first.
 */
export default function NewGamePage({ variant }: { variant: string }) {
  const [asks] = useState(isUntouched);
  const [isAsking, setIsAsking] = useState(asks);
  useTitle(t`New game`);
  useEffect(() => void import("./GamePage").catch(() => {}), []);
  if (!isAsking || !isVariant(variant)) return <Dealing variant={variant} mayTeach={!asks} />;
  return (
    <main class="screen waiting felt">
      <Heading title={t`New game`} />
      <div class="panel night">
        <Empty icon="shuffle" title={VARIANTS[variant].title}>
          <Button kind="primary" icon="play" large onClick={() => setIsAsking(false)}>
            {t({ message: "Deal", context: "verb" })}
          </Button>
          {!hasPlayed() && (
            <LinkButton href={`/learn/${variant}/1`}>{t`Start the lessons`}</LinkButton>
          )}
        </Empty>
      </div>
    </main>
  );
}
