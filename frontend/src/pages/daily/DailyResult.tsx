import { LinkButton } from "../../ui/Button";

export default function DailyResult({
  game,
}: {
  game: { daily: { date: string; variant: string } | null };
}) {
  if (!game.daily) return null;
  return (
    <LinkButton icon="trophy" href={`/daily/${game.daily.date}/${game.daily.variant}/leaderboard`}>
      Leaderboard
    </LinkButton>
  );
}
