from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "uno_site"

    def ready(self) -> None:
        from uno_site import celery  # noqa: F401 (shared tasks bind to this app)
