from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import set_language

from uno_site.translations import loading


@require_safe
@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def script_catalogue(request: HttpRequest, language: str) -> HttpResponse:
    if language not in loading.translated_languages():
        raise Http404
    return HttpResponse(loading.script(language), content_type="text/javascript; charset=utf-8")


urlpatterns = [
    path("language/", set_language, name="set_language"),
    path("language/<slug:language>.js", script_catalogue, name="script_catalogue"),
]
