from django.urls import path

from daily.reminders import api, unsubscribing

urlpatterns = [
    path("api/v1/reminders", api.RemindersView.as_view()),
    path("api/v1/reminders/devices", api.DevicesView.as_view()),
    path("api/v1/reminders/devices/remove", api.DeviceRemovalView.as_view()),
    path("unsubscribe/<slug:token>", unsubscribing.unsubscribe, name="unsubscribe"),
]
