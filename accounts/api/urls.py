from django.urls import path

from accounts.api import me

urlpatterns = [
    path("me", me.MeView.as_view()),
    path("me/delete", me.DeletionView.as_view()),
]
