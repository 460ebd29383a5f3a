import { useLocation } from "preact-iso";
import { noteSeat } from "../../session/seat";
import { attempt } from "../../ui/attempt";
import { Button } from "../../ui/Button";
import { takeStep } from "./races";

/** Home replaces the race in the history, or Back would join it again. */
export function LeaveButton({ code }: { code: string }) {
  const { route } = useLocation();
  const leave = () =>
    attempt(async () => {
      await takeStep(code, "leave");
      noteSeat(code, false);
      route("/", true);
    });
  return <Button onClick={leave}>Leave</Button>;
}
