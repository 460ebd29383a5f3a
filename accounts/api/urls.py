from django.urls import path

from accounts.api import emails, me

urlpatterns = [
    path("me", me.MeView.as_view()),
    path("me/emails", emails.EmailsView.as_view()),
    path("me/delete", me.DeletionView.as_view()),
]
