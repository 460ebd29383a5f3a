/** A lesson on the real table. It is no game, so the site hears nothing of it. */

import { t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { keepOfflineAfter } from "../../offline/setup";
import { type Move, stepFor, takeStep } from "../../rules/moves";
import type { Position } from "../../rules/position";
import { isVariant, shortName, type Variant } from "../../rules/variants";
import { hasPlayed, setPreference } from "../../session/preferences";
import { Dock } from "../../table/Dock";
import { moveName } from "../../table/speech";
import { Table } from "../../table/Table";
import { Button, LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { Empty } from "../../ui/States";
import { isLike, type Lesson, lessonsFor } from "../common/lessons";
import { OfferDock, useOffer } from "../play/Offers";
import { Heading } from "../play/Screen";
import { shuffleOf, useDealer } from "../play/start";
import { PuzzleButton } from "../puzzles/PuzzleLinks";
import { useWayBack } from "./wayBack";

/** How long a wrong move stays on the table. */
const WRONG_MS = 1500;
const KEEP_OFFLINE_AFTER_MS = 1500;

interface Attempt {
  position: Position;
  /** How many moves of the answer have been made. */
  made: number;
  /** The last move if it was wrong, and where it led until it is taken back. */
  wrong?: { move: Move; after?: Position };
  isShown?: boolean;
}

function useAttempt({ start, answer }: Lesson) {
  const [attempt, setAttempt] = useState<Attempt>({ position: start, made: 0 });
  const { position, made, wrong } = attempt;
  const wanted = answer[made];
  useEffect(() => {
    if (!wrong?.after) return;
    const takeBack = () => setAttempt({ position, made, wrong: { move: wrong.move } });
    const timer = setTimeout(takeBack, WRONG_MS);
    return () => clearTimeout(timer);
  }, [wrong]);
  const play = (move: Move) => {
    const step = stepFor(position, move);
    if (!step || !wanted) return;
    const after = takeStep(position, step);
    if (isLike(position, move, wanted)) setAttempt({ position: after, made: made + 1 });
    else setAttempt({ position, made, wrong: { move, after } });
  };
  const show = () => setAttempt({ position, made, isShown: true });
  return { ...attempt, wanted, play, show };
}

interface ScreenProps {
  variant: Variant;
  lesson: Lesson;
  number: number;
  count: number;
}

function LessonScreen({ variant, lesson, number, count }: ScreenProps) {
  const { position, made, wrong, isShown, wanted, play, show } = useAttempt(lesson);
  const { route } = useLocation();
  const { table, search } = useWayBack();
  const { deal, busy } = useDealer();
  const offer = useOffer(position);
  useEffect(() => keepOfflineAfter(KEEP_OFFLINE_AFTER_MS), []);

  const dealFirst = async (options: Parameters<typeof deal>[0]) => {
    await deal(options);
    setPreference("seen_intro", true);
  };
  const skip = () => dealFirst(shuffleOf(variant));
  const dealGentle = () => dealFirst({ variant, winnable: true, grade: "gentle", fair: true });

  const nextSteps = () => {
    if (number < count) {
      return (
        <Button kind="primary" onClick={() => route(`/learn/${variant}/${number + 1}${search}`)}>
          {t`Next lesson`}
        </Button>
      );
    }
    if (table) {
      return (
        <LinkButton kind="primary" href={table}>
          {t`Back to the game`}
        </LinkButton>
      );
    }
    return (
      <>
        <PuzzleButton variant={variant} />
        <Button kind="primary" icon="play" busy={busy} onClick={dealGentle}>
          {t`Play a game`}
        </Button>
      </>
    );
  };

  const dock = () => {
    if (!wanted) {
      const title = number < count ? t`Well done` : t`You have finished the lessons`;
      return (
        <Dock icon="check" title={title} text={lesson.rule}>
          {nextSteps()}
        </Dock>
      );
    }
    // The player may need large print to follow the lesson.
    if (offer === "large_print") return <OfferDock offer={offer} moves={made} />;
    if (isShown) return <Dock icon="hint" title={moveName(wanted)} text={lesson.rule} />;
    const showMe = <Button onClick={show}>{t`Show me`}</Button>;
    if (!wrong) {
      return (
        <Dock icon="info" title={lesson.title} text={lesson.goal}>
          {showMe}
        </Dock>
      );
    }
    const isTrap = lesson.trap && isLike(position, wrong.move, lesson.trap);
    return (
      <Dock
        icon="warning"
        title={isTrap ? t`That move loses. Try again.` : t`That move is allowed, but try another.`}
        text={isTrap ? lesson.trapped : lesson.goal}
      >
        {showMe}
      </Dock>
    );
  };

  const toGuide = { href: `/learn/${variant}${search}`, label: t`Back to How to play` };
  return (
    <main class="screen review felt">
      <div class="review-bar night">
        <Heading title={t`Lesson ${number} of ${count}`} back={toGuide}>
          <p>{shortName(variant)}</p>
        </Heading>
        {!hasPlayed() && (
          <Button kind="quiet" busy={busy} onClick={skip}>
            {t`Skip lessons`}
          </Button>
        )}
      </div>
      <div class="replay trying">
        <Table
          position={wrong?.after ?? position}
          onMove={wanted && !wrong?.after ? play : undefined}
          suggestion={isShown ? wanted : null}
          mistake={wrong?.after ? undefined : wrong?.move}
        >
          {dock()}
        </Table>
      </div>
    </main>
  );
}

export default function LessonPage({ variant, number }: { variant: string; number: string }) {
  const lessons = useMemo(() => (isVariant(variant) ? lessonsFor(variant) : []), [variant]);
  const lesson = lessons[Number(number) - 1];
  useTitle(lesson?.title ?? t`Lesson`);
  if (lesson) {
    const place = { number: Number(number), count: lessons.length };
    return <LessonScreen variant={lesson.start.variant} lesson={lesson} {...place} />;
  }
  return (
    <main class="screen waiting felt">
      <Heading title={t`Lesson`} />
      <div class="panel night">
        <Empty icon="book" title={t`There is no such lesson`}>
          <LinkButton href="/learn">{t`Back to How to play`}</LinkButton>
        </Empty>
      </div>
    </main>
  );
}
