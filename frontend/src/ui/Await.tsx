import type { ComponentChildren } from "preact";
import { ApiError } from "../api/client";
import type { Query } from "../api/useQuery";
import { authLink } from "../session/links";
import { hadLogin } from "../session/me";
import { LinkButton } from "./Button";
import { ErrorState, Loading } from "./States";

interface AwaitProps<Data> {
  query: Query<Data>;
  /** The heading when the server says there is no such thing. */
  missing?: string;
  children: (data: NonNullable<Data>) => ComponentChildren;
}

/** A query's data, or else its loading or error state. */
export function Await<Data>({ query, missing = "Not found", children }: AwaitProps<Data>) {
  const { data, error, reload } = query;
  if (data !== undefined && data !== null) return <>{children(data)}</>;
  if (!error) return <Loading />;
  const status = error instanceof ApiError ? error.status : 0;
  if (status === 401) {
    return (
      <ErrorState
        error={error}
        title={hadLogin.value ? "You are logged out" : "This needs a login"}
      >
        <LinkButton kind="primary" href={authLink("login")}>
          Log in
        </LinkButton>
      </ErrorState>
    );
  }
  if ([400, 403, 404].includes(status)) {
    return (
      <ErrorState error={error} title={missing}>
        <LinkButton href="/">Go to today's board</LinkButton>
      </ErrorState>
    );
  }
  return <ErrorState error={error} onRetry={reload} />;
}
