from django.urls import path

from daily.api import boards, calendar, leaderboard, leagues, mates, replays, standings

BOARD = "daily/<str:date>/<str:variant>"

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
    path("invites/<str:code>", leagues.InviteView.as_view()),
    path("invites/<str:code>/join", leagues.JoinView.as_view()),
]
