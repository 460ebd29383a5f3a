import { Disclosure } from "./Disclosure";
import { Section } from "./Section";
import { SHUFFLES, WINNABLE_PERCENT } from "./winnable";

export function Questions() {
  const { kings, hard, medium, easy } = WINNABLE_PERCENT;
  return (
    <Section title="Common questions">
      <div class="panel learn-disclosures">
        <Disclosure title="How does Yukon Kings differ from Yukon?">
          The deal is the same, and cards move the same way. But Kings has no foundations, so the
          table never gets emptier: you win by arranging four runs from King to Ace. To help with
          that, a King may rest on an Ace of the other colour.
        </Disclosure>
        <Disclosure title="Can every deal be won?">
          Not in Kings or Hard. We gave our solver {SHUFFLES.toLocaleString("en")} random shuffles
          of each game. It won {kings}% in Kings, {hard}% in Hard, {medium}% in Medium and {easy}%
          in Easy. With Winnable deals on, as it is until you change it, you only get shuffles that
          it has won, and the same goes for every daily board. The solver can see the hidden cards,
          though, so you may need Undo to find the way.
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
        <Disclosure title="How does the daily board work?">
          Everyone gets the same deal, and a new one arrives at the site's midnight. Log in, and
          press Start when you're ready. You get one game, whose clock stops only for two breaks,
          each of which adds 20 seconds. A board closes an hour after its day ends, so a game begun
          just before midnight can still rank. Win a board on each day to build a streak. Past
          boards stay in the <a href="/calendar">calendar</a>, to play unranked.
        </Disclosure>
        <Disclosure title="How are daily wins ranked?">
          The fastest time comes first. A tie goes to fewer moves, and then to whoever finished
          earlier. Wins that used a hint are listed separately, and a win that looks too fast for a
          person waits for a moderator before it ranks.
        </Disclosure>
        <Disclosure title="What does a hint do?">
          It shows the next move on the way to a win. If the game can no longer be won, it tells
          you, and offers to go back to where it could. If the solver can't tell, it says so and
          suggests a promising move. Because it knows the hidden cards, a hint marks the game as
          assisted, and so does the live verdict. An assisted daily win keeps your streak, but takes
          no rank.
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
          game isn't over: undo a few moves, or restart, and try another way.
        </Disclosure>
        <Disclosure title="Do I need an account?">
          Not for ordinary shuffles. You need one for the daily board and leagues, and the games you
          played as a guest come with you when you sign up.
        </Disclosure>
      </div>
    </Section>
  );
}
