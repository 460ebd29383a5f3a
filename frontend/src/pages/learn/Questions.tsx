import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { ALL_VARIANTS, briefName } from "../../rules/variants";
import { formatPercent, listOf } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { GUIDES, SHUFFLES } from "./guides";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Disclosure({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details>
      <summary>
        {title}
        <Icon name="plus" />
      </summary>
      <div class="soft">{children}</div>
    </details>
  );
}

function TheGame() {
  const losable = ALL_VARIANTS.filter((game) => GUIDES[game].winnable < 100).map(briefName);
  const shares = ALL_VARIANTS.map((game) =>
    t({
      message: `${{ percent: formatPercent(GUIDES[game].winnable) }} in ${{ game: briefName(game) }}`,
      comment: "The share of deals won in one game: 63% in Kings.",
    }),
  );
  return (
    <Section title={t`Common questions`}>
      <div class="panel learn-disclosures">
        <Disclosure title={t`How does Yukon Kings differ from Classic Yukon?`}>
          {t`The deal is the same, and cards move the same way. But Kings has no foundations, so all the cards stay on the table. You win by building four piles from King to Ace. A King can also go on an Ace of the other colour.`}
        </Disclosure>
        <Disclosure title={t`Can every deal be won?`}>
          {t({
            message: `Not in ${{ games: listOf(losable, "or") }}.`,
            comment:
              "Answers: Can every deal be won? games is a list of names, such as Kings or Classic.",
          })}{" "}
          {plural(
            { deals: SHUFFLES },
            {
              one: "The coach tried # random deal of each game.",
              other: "The coach tried # random deals of each game.",
            },
          )}{" "}
          {t({
            message: `It won ${{ shares: listOf(shares) }}.`,
            comment: "It is the coach. shares is a list, such as: 63% in Kings and 89% in Classic.",
          })}{" "}
          {t`Every daily board can be won. So can every shuffle, unless you turn off “Winnable deals” in Settings. The coach sees the hidden cards and you do not, so you may need Undo.`}
        </Disclosure>
        <Disclosure title={t`What does “No guessing needed” mean?`}>
          {t`The computer usually wins this deal without seeing a hidden card and without Undo. It always plays the move with the best chance, so you may still have to think hard. Daily boards are such deals whenever one is ready, and you can ask for one in New game. This is measured with a program, not with people.`}
        </Disclosure>
        <Disclosure title={t`What is a deal's difficulty?`}>
          {t`It is Gentle, Moderate, Tough or Fierce. It comes from how often a simple program wins the deal without seeing the hidden cards. Daily boards are usually Gentle on Monday, and get harder until Sunday.`}
        </Disclosure>
        <Disclosure title={t`What does a hint do?`}>
          {t`The coach, which is a program, shows the next move of a solution. If the game can no longer be won, the coach offers to go back to where it could. The coach sees the hidden cards, so all that it tells you during a game counts as help. A daily win with help counts for your streak, but is not ranked.`}
        </Disclosure>
        <Disclosure title={t`What do the numbers on the table mean?`}>
          {t`The bar above the cards shows how far you are. It fills as cards go home or lie where they fit. In Settings, you can ask the coach about every move. A number on a card then shows how much that move lowers the chance that the game can be won.`}
        </Disclosure>
        <Disclosure title={t`What are skill and luck?`}>
          {t`After a game, the review tries many arrangements of the cards that you had not seen, to find which moves kept the best chance of a win. Skill is 100 if you always chose one, and 50 if you did no better than chance. Luck is above 50 if the cards that turned up helped you. Both are measured by a program, not by people. A game with help has no skill score.`}
        </Disclosure>
        <Disclosure title={t`Is there a penalty for Undo?`}>
          {t`None. Undo, redo and restart as often as you like, on the daily board too. The clock keeps running, and moves that you take back stay in your move count.`}
        </Disclosure>
        <Disclosure title={t`Why does it say “No useful moves left”?`}>
          {t`Some cards can still move, but only back and forth, like a red 6 between two black 7s. The game is not over. “Back to my last choice” undoes your moves to where you could have played differently. It does not count as help.`}
        </Disclosure>
        <Disclosure title={t`Can I play without a network?`}>
          {t`You can play shuffles, once you have visited the site. Your device keeps a few deals, and those games join your history when you are back online. Hints, the daily board and races need the network.`}
        </Disclosure>
      </div>
    </Section>
  );
}

function PlayingTogether() {
  return (
    <Section title={t`Playing together`}>
      <div class="panel learn-disclosures">
        <Disclosure title={t`How does the daily board work?`}>
          <Trans>
            Everyone gets the same deal, and a new one arrives at your own midnight. Log in, and
            press Start when you're ready. You get one game, whose clock stops only for two breaks,
            each of which adds 20 seconds. A game that you start before midnight can be ranked until
            an hour after midnight. A board closes when its day is over for all players. You can
            play past boards from the <a href="/calendar">calendar</a>, but those wins are not
            ranked.
          </Trans>
        </Disclosure>
        <Disclosure title={t`How are daily wins ranked?`}>
          {t`The fastest time comes first. With equal times, fewer moves come first, and then the earlier win. Wins with help are listed separately. Staff check a win that looks too fast for a person before it is ranked.`}
        </Disclosure>
        <Disclosure title={t`What are streaks and medals?`}>
          <Trans>
            Win any one of a day's boards on its day, and your streak grows. Enough such days in a
            month, in a row or not, earn a bronze, silver or gold medal. You can ask for a{" "}
            <a href="/settings/reminders">reminder</a> on days when you haven't begun a board.
          </Trans>
        </Disclosure>
        <Disclosure title={t`What is a league?`}>
          <Trans>
            A private group, such as a family, who see each other's daily games as they happen. Its
            owner chooses whether it scores time, moves or, in a friendly league, every game by how
            far it got. Each week has a champion. <a href="/leagues">Start one</a>, and send its
            link.
          </Trans>
        </Disclosure>
        <Disclosure title={t`What is a race?`}>
          <Trans>
            Two to ten players get the same deal at the same moment, and see how far the others are.
            You can undo moves, but there are no hints or breaks. <a href="/races">Start a race</a>{" "}
            and send its link, or race the computer or one of your own wins.
          </Trans>
        </Disclosure>
        <Disclosure title={t`Do I need an account?`}>
          {t`You need no account for shuffles or races. You need one for the daily board and leagues, and the games you played as a guest come with you when you sign up.`}
        </Disclosure>
      </div>
    </Section>
  );
}

export function Questions() {
  return (
    <>
      <TheGame />
      <PlayingTogether />
    </>
  );
}
