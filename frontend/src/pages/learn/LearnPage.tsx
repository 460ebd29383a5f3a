import { isVariant, VARIANTS, type Variant } from "../../rules/variants";
import { useTitle } from "../../ui/useTitle";
import { ALL_VARIANTS } from "../common/variants";
import NotFoundPage from "../NotFoundPage";
import { Controls } from "./Controls";
import { GameGuide } from "./GameGuide";
import { GUIDES } from "./guides";
import { Overview } from "./Overview";
import { Questions } from "./Questions";
import "./learn.css";

function Learn({ variant }: { variant?: Variant }) {
  useTitle(variant ? `How to play ${VARIANTS[variant].name}` : "How to play");
  return (
    <div class="learn">
      <nav class="learn-nav" aria-label="Guides">
        <a href="/learn" aria-current={variant ? undefined : "page"}>
          Basics
        </a>
        {ALL_VARIANTS.map((game) => (
          <a
            key={game}
            href={`/learn/${game}`}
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
