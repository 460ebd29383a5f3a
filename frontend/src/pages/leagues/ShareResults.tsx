/** Offers a day's, a week's or a season's results as text, as a picture and as CSV. */

import { t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { useQuery } from "../../api/useQuery";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Await } from "../../ui/States";
import { download, save, share, shareFile } from "../../ui/share";
import { attempt } from "../../ui/Toasts";
import { changesTo, type League } from "./leagues";
import { sheetPicture } from "./sheetPicture";
import { csvAddress, fetchSheet, type Period, type Sheet, sheetText } from "./sheets";

interface Props {
  league: League;
  of: Period;
}

function Ways({ league, of, sheet }: Props & { sheet: Sheet }) {
  const text = sheetText(league.name, sheet);
  const name = `${sheet.period}-${sheet.first_day}`;
  const canvas = useRef<HTMLCanvasElement>(null);
  // Drawn ahead, since a share sheet must open in the tap itself.
  const { data: file } = useQuery(
    async () => {
      const picture = await sheetPicture(canvas.current, league.name, sheet);
      return new File([picture], `${name}.png`, { type: "image/png" });
    },
    [text],
    { once: true },
  );
  return (
    <>
      <canvas ref={canvas} class="sheet-picture" role="img" aria-label={text} hidden={!file} />
      {!file && <p class="sheet-text">{text}</p>}
      <div class="actions">
        <Button kind="primary" icon="share" onClick={() => share(text)}>
          {t`Share as text`}
        </Button>
        {file && navigator.canShare?.({ files: [file] }) && (
          <Button icon="picture" onClick={() => attempt(() => shareFile(file))}>
            {t`Share picture`}
          </Button>
        )}
        {file && (
          <Button icon="download" onClick={() => save(file, file.name)}>
            {t`Save picture`}
          </Button>
        )}
        <Button
          icon="download"
          onClick={() => attempt(() => download(csvAddress(league.id, of), `${name}.csv`))}
        >
          {t`Download CSV`}
        </Button>
      </div>
      <p class="soft small">
        {t`The text and the picture do not name members whose results are private. The CSV file is for a spreadsheet, and names every member.`}
      </p>
    </>
  );
}

function Results(props: Props) {
  const { id } = props.league;
  const query = useQuery(() => fetchSheet(id, props.of), [JSON.stringify(props.of)], {
    topics: [changesTo(id)],
  });
  return <Await query={query}>{(sheet) => <Ways sheet={sheet} {...props} />}</Await>;
}

export function ShareResults(props: Props) {
  const [isOpen, setOpen] = useState(false);
  const { of } = props;
  const label =
    "day" in of
      ? t({ message: "Share the day", comment: "Share its results." })
      : "week" in of
        ? t({ message: "Share the week", comment: "Share its results." })
        : t({ message: "Share the season", comment: "Share its results." });
  return (
    <>
      <Button icon="share" onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <Results {...props} />
        </Dialog>
      )}
    </>
  );
}
