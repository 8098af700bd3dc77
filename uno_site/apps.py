from django.apps import AppConfig

from uno_site.translations import loading


class SiteConfig(AppConfig):
    name = "uno_site"

    def ready(self) -> None:
        loading.install()
