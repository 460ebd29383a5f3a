import { t } from "@lingui/core/macro";
import { shortName, type Variant } from "../../rules/variants";
import { LinkButton } from "../../ui/Button";
import { lessonsFor } from "../common/lessons";
import { Row, Rows } from "../common/lists";
import { useWayBack } from "./wayBack";

/** A game's lessons. Each says its rule, so the list is also the rules for someone who only reads. */
export function LessonList({ variant }: { variant: Variant }) {
  const { search } = useWayBack();
  const link = (number: number) => `/learn/${variant}/${number}${search}`;
  return (
    <section class="panel stack" aria-labelledby="lessons-title">
      <div class="row wrap learn-lessons-head">
        <div>
          <h2 id="lessons-title">{t`Lessons`}</h2>
          <p class="soft small">{shortName(variant)}</p>
        </div>
        <LinkButton kind="primary" icon="play" href={link(1)}>
          {t`Start the lessons`}
        </LinkButton>
      </div>
      <Rows>
        {lessonsFor(variant).map(({ title, rule }, index) => (
          <Row key={title} href={link(index + 1)} title={title} note={rule} />
        ))}
      </Rows>
    </section>
  );
}
