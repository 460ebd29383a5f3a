from django.urls import path

from accounts.api import emails, entrance, me, name, ways_in

urlpatterns = [
    path("entrance", entrance.EntranceView.as_view()),
    path("entrance/provider", entrance.DepartureView.as_view()),
    path("me", me.MeView.as_view()),
    path("me/name", name.NameView.as_view()),
    path("me/emails", emails.EmailsView.as_view()),
    path("me/ways-in", ways_in.WaysInView.as_view()),
    path("me/ways-in/<str:way>", ways_in.WayInView.as_view()),
    path("me/delete", me.DeletionView.as_view()),
]
