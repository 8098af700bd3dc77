import pytest
from django.templatetags.static import static

from uno_site import static_files


def test_a_file_is_kept_for_good_only_under_the_present_version(client):
    kept, plain = client.get(static("site/base.css")), client.get("/static/site/base.css")
    assert kept.content == plain.content
    assert ["immutable" in each["Cache-Control"] for each in (kept, plain)] == [True, False]
    assert client.get("/static/00000000/site/base.css").url == "/static/site/base.css"


@pytest.mark.django_db
def test_a_file_that_does_not_exist_is_not_kept(client):
    missing = client.get(static("site/missing.css"))
    assert (missing.status_code, "immutable" in missing.get("Cache-Control", "")) == (404, False)


def test_the_version_follows_the_files(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    versions = set()
    for text in ("one", "two"):
        (tmp_path / "added.css").write_text(text)
        versions.add(static_files.version.__wrapped__())
    assert len(versions) == 2
