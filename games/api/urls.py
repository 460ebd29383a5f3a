from django.urls import path

from games.api import actions, deals, games, hints, odds, offline, progress, reviews, statistics

urlpatterns = [
    path("games/<uuid:id>/actions", actions.ActionsView.as_view()),
    path("games/<uuid:id>/hint", hints.HintView.as_view()),
    path("games/<uuid:id>/odds", odds.OddsView.as_view()),
    path("games/<uuid:id>/scores", reviews.ScoresView.as_view()),
    path("games/<uuid:id>/try", reviews.TryView.as_view()),
    path("games/<uuid:id>/progress", progress.ProgressView.as_view()),
    path("games/<uuid:id>/review", reviews.ReviewView.as_view()),
    path("games/<uuid:id>/solution", reviews.SolutionView.as_view()),
    path("games/<uuid:id>", games.GameView.as_view()),
    path("games", games.GamesView.as_view()),
    path("deals/<str:code>", deals.SharedDealView.as_view()),
    path("offline/deals", offline.OfflineDealsView.as_view()),
    path("offline/games", offline.OfflineGamesView.as_view()),
    path("statistics", statistics.StatisticsView.as_view()),
]
