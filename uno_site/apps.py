from django.apps import AppConfig

from uno_site.translations import loading


class SiteConfig(AppConfig):
    name = "uno_site"

    def ready(self) -> None:
        from uno_site import celery  # noqa: F401 (shared tasks bind to this app)

        loading.install()
