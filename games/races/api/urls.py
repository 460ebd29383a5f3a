from django.urls import path

from games.races.api import lobbies, races, watching

urlpatterns = [
    path("races", races.RacesView.as_view()),
    path("races/<str:code>", lobbies.LobbyView.as_view()),
    path("races/<str:code>/join", lobbies.JoinView.as_view()),
    path("races/<str:code>/leave", lobbies.LeaveView.as_view()),
    path("races/<str:code>/start", lobbies.StartView.as_view()),
    path("races/<str:code>/rematch", lobbies.RematchView.as_view()),
    path("races/<str:code>/players/<int:player>", lobbies.SeatView.as_view()),
    path("races/<str:code>/players/<int:player>/table", watching.TableView.as_view()),
    path("races/<str:code>/results/<int:number>", watching.ResultView.as_view()),
    path("races/<str:code>/results/<int:number>/<int:player>", watching.ReplayView.as_view()),
]
