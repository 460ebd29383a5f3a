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
        <Disclosure title="How does Yukon Kings differ from Yukon?">
          The deal is the same, and cards move the same way. But Kings has no foundations, so the
          table never gets emptier: you win by arranging four runs from King to Ace. To help with
          that, a King may rest on an Ace of the other colour.
        </Disclosure>
        <Disclosure title="Can every deal be won?">
          Not in {listOf(losable, "or")}. We gave our solver {SHUFFLES.toLocaleString("en")} random
          shuffles of each game. It won {listOf(shares)}. With Winnable deals on, as it is until you
          change it, you only get shuffles that it has won, and the same goes for every daily board.
          The solver can see the hidden cards, though, so you may need Undo to find the way.
        </Disclosure>
        <Disclosure title="What does “No guessing needed” mean?">
          That a careful computer player, which never sees a hidden card and never uses Undo, wins
          the deal reliably. It always takes the move with the best odds, so you may still have to
          think hard. Daily boards are picked this way whenever such a deal is ready, and New game
          can ask for one. A program measures this, and not people.
        </Disclosure>
        <Disclosure title="What do gentle, moderate, tough and fierce mean?">
          They grade a winnable deal by how often a simple computer player wins it without seeing
          the hidden cards. Daily boards usually start gentle on Monday and build up to fierce on
          Sunday.
        </Disclosure>
        <Disclosure title="What does a hint do?">
          It shows the next move on the way to a win. If the game can no longer be won, it tells
          you, and offers to go back to where it could. If the solver can't tell, it says so and
          suggests a promising move. Because it knows the hidden cards, a hint marks the game as
          assisted, and so do the live verdict and the odds. An assisted daily win keeps your
          streak, but takes no rank.
        </Disclosure>
        <Disclosure title="What do the numbers on the table mean?">
          The bar above the cards shows how far you are: it fills as cards go home or come to lie
          where they fit. With Show the odds on, in Settings, a number on a card is what playing it
          would take from the chance that the game can be won.
        </Disclosure>
        <Disclosure title="What are skill and luck?">
          After a game, the review tries many arrangements of the cards that you had not seen, to
          find which moves kept the best chance of a win. Skill is 100 if you always chose one, and
          50 if you did no better than chance. Luck is above 50 if the cards that turned up helped
          you. Both are measured by a program, not by people. An assisted game has no skill score.
        </Disclosure>
        <Disclosure title="Is there a penalty for Undo?">
          None. Undo, redo and restart as often as you like, on the daily board too. The clock keeps
          running, and moves that you take back stay in your move count.
        </Disclosure>
        <Disclosure title="Why does it say “No useful moves left”?">
          Some cards can still move, but only back and forth, like a red 6 between two black 7s. The
          game isn't over. Back to my last choice undoes to where you could have played differently,
          and doesn't count as help.
        </Disclosure>
        <Disclosure title="Can I play without a network?">
          Shuffles, yes, once you have visited the site. Your device keeps a few deals, and those
          games join your history when you are back online. Hints, the daily board and races need
          the network.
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
          after midnight. A board closes when its day is over for all players. Past boards stay in
          the <a href="/calendar">calendar</a>, to play unranked.
        </Disclosure>
        <Disclosure title="How are daily wins ranked?">
          The fastest time comes first. A tie goes to fewer moves, and then to whoever finished
          earlier. Wins that used a hint are listed separately, and a win that looks too fast for a
          person waits for a moderator before it ranks.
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
          Undo is free, and there are no hints or breaks. <a href="/races">Start a race</a> and send
          its link, or race a program or one of your own wins.
        </Disclosure>
        <Disclosure title="Do I need an account?">
          Not for shuffles or races. You need one for the daily board and leagues, and the games you
          played as a guest come with you when you sign up.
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
