from django.urls import path

from daily.api import (
    boards,
    calendar,
    leaderboard,
    league_days,
    league_records,
    leagues,
    mates,
    players,
    replays,
    standings,
)

BOARD = "daily/<str:date>/<str:variant>"
LEAGUE_DAY = "leagues/<uuid:id>/days/<str:date>"

urlpatterns = [
    path("daily", boards.TodayView.as_view()),
    path(BOARD, boards.BoardView.as_view()),
    path(f"{BOARD}/play", boards.PlayView.as_view()),
    path(f"{BOARD}/leaderboard", leaderboard.LeaderboardView.as_view()),
    path(f"{BOARD}/replays/<str:username>", replays.ReplayView.as_view()),
    path(f"{BOARD}/mates", mates.MatesView.as_view()),
    path(f"{BOARD}/mates/<str:username>", mates.MateProgressView.as_view()),
    path(f"{BOARD}/solution", replays.BoardSolutionView.as_view()),
    path(f"{BOARD}/adjacent", calendar.AdjacentDaysView.as_view()),
    path("calendar", calendar.CalendarView.as_view()),
    path("standings", standings.StandingsView.as_view()),
    path("leagues", leagues.LeaguesView.as_view()),
    path("leagues/<uuid:id>", leagues.LeagueView.as_view()),
    path("leagues/<uuid:id>/renew", leagues.RenewInviteView.as_view()),
    path("leagues/<uuid:id>/leave", leagues.LeaveView.as_view()),
    path("leagues/<uuid:id>/members/<str:username>", leagues.LeagueMemberView.as_view()),
    path(LEAGUE_DAY, league_days.LeagueDayView.as_view()),
    path(
        f"{LEAGUE_DAY}/<str:variant>/reactions/<str:username>", league_days.ReactionView.as_view()
    ),
    path("leagues/<uuid:id>/weeks/<str:date>", league_records.LeagueWeekView.as_view()),
    path("leagues/<uuid:id>/champions", league_records.ChampionsView.as_view()),
    path("leagues/<uuid:id>/head-to-head", league_records.HeadToHeadView.as_view()),
    path("players/<str:username>", players.PlayerProfileView.as_view()),
    path("invites/<str:code>", leagues.InviteView.as_view()),
    path("invites/<str:code>/join", leagues.JoinView.as_view()),
]
