import { isVariant, VARIANTS, type Variant } from "../../rules/variants";
import { LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/useTitle";
import { ALL_VARIANTS } from "../common/variants";
import NotFoundPage from "../NotFoundPage";
import { Controls } from "./Controls";
import { GameGuide } from "./GameGuide";
import { GUIDES } from "./guides";
import { Overview } from "./Overview";
import { Questions } from "./Questions";
import { useWayBack } from "./useWayBack";
import "./learn.css";

function Learn({ variant }: { variant?: Variant }) {
  useTitle(variant ? `How to play ${VARIANTS[variant].name}` : "How to play");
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
            {GUIDES[game].shortName}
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
