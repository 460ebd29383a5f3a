import type { ComponentType } from "preact";

export interface PageRoute {
  path: string;
  load: () => Promise<ComponentType>;
  /** The page fills the screen, and brings its own `<main>` and way out. */
  bare: boolean;
}

/** A page's props are its path's parameters, which the types cannot see. */
function page<Props>(
  path: string,
  load: () => Promise<{ default: ComponentType<Props> }>,
  bare = false,
): PageRoute {
  return { path, bare, load: async () => (await load()).default as ComponentType };
}

const BARE = true;
const BOARD = "/daily/:date/:variant";

/** Each also has its line in config/site/pages/summaries.py, or the server answers 404. */
export const ROUTES: PageRoute[] = [
  page("/", () => import("../pages/home/HomePage")),
  page("/play/:variant", () => import("../pages/play/NewGamePage"), BARE),
  page("/game/:id", () => import("../pages/play/GamePage"), BARE),
  page("/game/:id/review", () => import("../pages/reviews/ReviewPage"), BARE),
  page("/deal/:code", () => import("../pages/play/DealPage")),
  page(BOARD, () => import("../pages/daily/StartPage")),
  page(`${BOARD}/leaderboard`, () => import("../pages/daily/LeaderboardPage")),
  page(`${BOARD}/replay/:username`, () => import("../pages/daily/ReplayPage"), BARE),
  page(`${BOARD}/solution`, () => import("../pages/daily/ReplayPage"), BARE),
  page("/calendar", () => import("../pages/daily/CalendarPage")),
  page("/leaderboard", () => import("../pages/daily/LeaderboardPage")),
  page("/standings", () => import("../pages/daily/LeaderboardPage")),
  page("/leagues", () => import("../pages/leagues/LeaguesPage")),
  page("/leagues/:id", () => import("../pages/leagues/LeaguePage")),
  page("/wall/:code", () => import("../pages/leagues/WallPage"), BARE),
  page("/join/:code", () => import("../pages/leagues/JoinPage")),
  page("/races", () => import("../pages/races/RacesPage")),
  page("/race/:code", () => import("../pages/races/RacePage"), BARE),
  page("/race/:code/:number", () => import("../pages/races/ResultPage"), BARE),
  page("/race/:code/:number/:player", () => import("../pages/races/RaceReplayPage"), BARE),
  page("/profile", () => import("../pages/profile/ProfilePage")),
  page("/players/:username", () => import("../pages/profile/PlayerPage")),
  page("/settings", () => import("../pages/settings/SettingsPage")),
  page("/settings/reminders", () => import("../pages/reminders/RemindersPage")),
  page("/account", () => import("../pages/accounts/AccountPage")),
  page("/account/reset", () => import("../pages/accounts/ResetPage")),
  page("/account/verify", () => import("../pages/accounts/VerifyPage")),
  page("/login", () => import("../pages/accounts/LoginPage")),
  page("/signup", () => import("../pages/accounts/SignupPage")),
  page("/learn/:variant?", () => import("../pages/learn/LearnPage")),
  page("/learn/:variant/:number", () => import("../pages/learn/LessonPage"), BARE),
  page("/puzzles/:variant", () => import("../pages/puzzles/NextPuzzlePage"), BARE),
  page("/puzzle/:id", () => import("../pages/puzzles/PuzzlePage"), BARE),
  page("/privacy", () => import("../pages/site/DocumentPage")),
  page("/terms", () => import("../pages/site/DocumentPage")),
  page("/:unknown*", () => import("../pages/site/NotFoundPage")),
];

const SECTIONS = new Set(ROUTES.map(({ path }) => /^\/(\w*)/.exec(path)?.[1]));

/** The links that the app opens itself. Any other, such as the admin's, is the server's to answer. */
export const OWN_LINKS = new RegExp(`^/(${[...SECTIONS].join("|")})([/?#]|$)`);
