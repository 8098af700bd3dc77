from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NotificationsConfig(AppConfig):
    name = "matches.notifications"

    def ready(self) -> None:
        from matches.notifications.services import devices

        user_logged_out.connect(devices.forget_at_logout)
