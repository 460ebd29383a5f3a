import { plural, t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { recall, remember } from "../../session/storage";
import { LinkButton } from "../../ui/Button";
import { Form } from "../../ui/forms";
import { AuthButtons, WithMe } from "../../ui/Members";
import { Await } from "../../ui/States";
import { attempt } from "../../ui/Toasts";
import { AuthPage } from "../accounts/forms";
import { Avatar, listNames } from "../common/players";
import { ReportButton } from "../reports/ReportButton";

export default function JoinPage({ code }: { code: string }) {
  const { route, path, query: search } = useLocation();
  const params = { path: { code } };
  const query = useQuery(() => unwrap(api.GET("/api/v1/invites/{code}", { params })), []);
  const invite = query.data;
  async function join() {
    const league = await unwrap(api.POST("/api/v1/invites/{code}/join", { params }));
    route(`/leagues/${league.id}`, true);
  }
  function rememberPress({ target }: MouseEvent) {
    if ((target as Element).closest("a")) remember("league-to-join", code);
  }
  const username = me.value?.username;
  useEffect(() => {
    // The address alone must not join anyone: a guest pressed a button here, on this device.
    if (!username || !search.join || recall("league-to-join") !== code) return;
    remember("league-to-join", null);
    attempt(join);
  }, [username]);
  return (
    <AuthPage
      title={invite?.name ?? t`An invitation`}
      lead={
        invite
          ? plural(
              { players: invite.member_count },
              {
                one: "You are invited to this league of # player.",
                other: "You are invited to this league of # players.",
              },
            )
          : t`You are invited to a private league.`
      }
    >
      <Await query={query} missing={t`This link doesn't work`}>
        {({ league, members, member_count }) => (
          <>
            {members.length > 0 && (
              <>
                <div class="avatars invited">
                  {members.map((name) => (
                    <Avatar key={name} name={name} />
                  ))}
                </div>
                <p class="invited">
                  {t({
                    message: `With ${{ names: listNames(members, member_count - members.length) }}.`,
                    comment: "Names the members of the league in an invitation.",
                  })}
                </p>
              </>
            )}
            <p class="soft">
              {t`Members play the same solitaire deal each day, and see how each other's games go.`}
            </p>
            <WithMe>
              {() => {
                if (!username)
                  return (
                    <div class="stack" onClickCapture={rememberPress}>
                      <AuthButtons signUp={t`Sign up to join`} next={`${path}?join=1`} />
                    </div>
                  );
                if (!league) return <Form action={t`Join the league`} onSubmit={join} />;
                return (
                  <LinkButton kind="primary" large href={`/leagues/${league}`}>
                    {t`Open your league`}
                  </LinkButton>
                );
              }}
            </WithMe>
            {!league && <ReportButton league={{ invite_code: code }} />}
          </>
        )}
      </Await>
    </AuthPage>
  );
}
