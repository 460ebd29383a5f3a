import type { ComponentChildren } from "preact";
import { ALL_VARIANTS, briefName } from "../../rules/variants";
import { listOf } from "../../ui/format";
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
  const shares = ALL_VARIANTS.map((game) => `${GUIDES[game].winnable}% in ${briefName(game)}`);
  return (
    <Section title="Common questions">
      <div class="panel learn-disclosures">
        <Disclosure title="How does Yukon Kings differ from Classic Yukon?">
          The deal is the same, and cards move the same way. But Kings has no foundations, so all
          the cards stay on the table. You win by building four piles from King to Ace. A King can
          also go on an Ace of the other colour.
        </Disclosure>
        <Disclosure title="Can every deal be won?">
          Not in {listOf(losable, "or")}. The coach tried {SHUFFLES.toLocaleString("en")} random
          deals of each game. It won {listOf(shares)}. Every daily board can be won. So can every
          shuffle, unless you turn off “Winnable deals” in Settings. The coach sees the hidden cards
          and you do not, so you may need Undo.
        </Disclosure>
        <Disclosure title="What does “No guessing needed” mean?">
          The computer usually wins this deal without seeing a hidden card and without Undo. It
          always plays the move with the best chance, so you may still have to think hard. Daily
          boards are such deals whenever one is ready, and you can ask for one in New game. This is
          measured with a program, not with people.
        </Disclosure>
        <Disclosure title="What is a deal's difficulty?">
          It is Gentle, Moderate, Tough or Fierce. It comes from how often a simple program wins the
          deal without seeing the hidden cards. Daily boards are usually Gentle on Monday, and get
          harder until Sunday.
        </Disclosure>
        <Disclosure title="What does a hint do?">
          The coach, which is a program, shows the next move of a solution. If the game can no
          longer be won, the coach offers to go back to where it could. The coach sees the hidden
          cards, so all that it tells you during a game counts as help. A daily win with help counts
          for your streak, but is not ranked.
        </Disclosure>
        <Disclosure title="What do the numbers on the table mean?">
          The bar above the cards shows how far you are. It fills as cards go home or lie where they
          fit. In Settings, you can ask the coach about every move. A number on a card then shows
          how much that move lowers the chance that the game can be won.
        </Disclosure>
        <Disclosure title="What are skill and luck?">
          After a game, the review tries many arrangements of the cards that you had not seen, to
          find which moves kept the best chance of a win. Skill is 100 if you always chose one, and
          50 if you did no better than chance. Luck is above 50 if the cards that turned up helped
          you. Both are measured by a program, not by people. A game with help has no skill score.
        </Disclosure>
        <Disclosure title="Is there a penalty for Undo?">
          None. Undo, redo and restart as often as you like, on the daily board too. The clock keeps
          running, and moves that you take back stay in your move count.
        </Disclosure>
        <Disclosure title="Why does it say “No useful moves left”?">
          Some cards can still move, but only back and forth, like a red 6 between two black 7s. The
          game is not over. “Back to my last choice” undoes your moves to where you could have
          played differently. It does not count as help.
        </Disclosure>
        <Disclosure title="Can I play without a network?">
          You can play shuffles, once you have visited the site. Your device keeps a few deals, and
          those games join your history when you are back online. Hints, the daily board and races
          need the network.
        </Disclosure>
      </div>
    </Section>
  );
}

function PlayingTogether() {
  return (
    <Section title="Playing together">
      <div class="panel learn-disclosures">
        <Disclosure title="How does the daily board work?">
          Everyone gets the same deal, and a new one arrives at your own midnight. Log in, and press
          Start when you're ready. You get one game, whose clock stops only for two breaks, each of
          which adds 20 seconds. A game that you start before midnight can be ranked until an hour
          after midnight. A board closes when its day is over for all players. You can play past
          boards from the <a href="/calendar">calendar</a>, but those wins are not ranked.
        </Disclosure>
        <Disclosure title="How are daily wins ranked?">
          The fastest time comes first. With equal times, fewer moves come first, and then the
          earlier win. Wins with help are listed separately. Staff check a win that looks too fast
          for a person before it is ranked.
        </Disclosure>
        <Disclosure title="What are streaks and medals?">
          Win any one of a day's boards on its day, and your streak grows. Enough such days in a
          month, in a row or not, earn a bronze, silver or gold medal. You can ask for a{" "}
          <a href="/settings/reminders">reminder</a> on days when you haven't begun a board.
        </Disclosure>
        <Disclosure title="What is a league?">
          A private group, such as a family, who see each other's daily games as they happen. Its
          owner chooses whether it scores time, moves or, in a friendly league, every game by how
          far it got. Each week has a champion. <a href="/leagues">Start one</a>, and send its link.
        </Disclosure>
        <Disclosure title="What is a race?">
          Two to ten players get the same deal at the same moment, and see how far the others are.
          You can undo moves, but there are no hints or breaks. <a href="/races">Start a race</a>{" "}
          and send its link, or race the computer or one of your own wins.
        </Disclosure>
        <Disclosure title="Do I need an account?">
          You need no account for shuffles or races. You need one for the daily board and leagues,
          and the games you played as a guest come with you when you sign up.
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
