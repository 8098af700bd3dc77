from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class Storage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__()
        # The table's page names some fifty files, and joining their addresses was a tenth of its cost.
        self.url = cache(self.url)  # type: ignore[method-assign]
