import { ALL_VARIANTS, briefName, fullName, isVariant, type Variant } from "../../rules/variants";
import { LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/useTitle";
import NotFoundPage from "../NotFoundPage";
import { Controls } from "./Controls";
import { GameGuide } from "./GameGuide";
import { Overview } from "./Overview";
import { Questions } from "./Questions";
import { useWayBack } from "./useWayBack";
import "./learn.css";

function Learn({ variant }: { variant?: Variant }) {
  useTitle(variant ? `How to play ${fullName(variant)}` : "How to play");
  const { table, search } = useWayBack();
  return (
    <div class="learn">
      {table && (
        <div class="learn-way-back">
          <LinkButton kind="primary" icon="back" href={table}>
            Back to the game
          </LinkButton>
        </div>
      )}
      <nav class="learn-nav" aria-label="Guides">
        <a href={`/learn${search}`} aria-current={variant ? undefined : "page"}>
          Basics
        </a>
        {ALL_VARIANTS.map((game) => (
          <a
            key={game}
            href={`/learn/${game}${search}`}
            aria-current={game === variant ? "page" : undefined}
          >
            {briefName(game)}
          </a>
        ))}
      </nav>
      {variant ? <GameGuide variant={variant} /> : <Overview />}
      <Controls variant={variant} />
      <Questions />
    </div>
  );
}

export default function LearnPage({ variant }: { variant?: string }) {
  if (!variant) return <Learn />;
  return isVariant(variant) ? <Learn variant={variant} /> : <NotFoundPage />;
}
