from django.urls import path

from matches.notifications.pages import group, own

app_name = "notifications"
urlpatterns = [
    path("notifications/", own.page, name="own"),
    path("notifications/devices/", own.add_device, name="add_device"),
    path("notifications/devices/<int:pk>/remove/", own.remove_device, name="remove_device"),
    path("notifications/test/", own.send_test, name="test"),
    path("notifications/looking/<match_id>/", own.note_tab, name="looking"),
    path("notifications/unsubscribe/<token>/", own.unsubscribe, name="unsubscribe"),
    path("push-worker.js", own.worker, name="worker"),
    path("club/chats/", group.page, name="group"),
    path("club/chats/add/", group.add, name="add_chat"),
    path("club/chats/test/", group.send_test, name="test_chats"),
    path("club/chats/<key>/remove/", group.remove, name="remove_chat"),
]
