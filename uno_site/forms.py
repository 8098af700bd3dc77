"""Draws every form with the design system's templates."""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.template.loader import get_template


class Renderer(DjangoTemplates):
    form_template_name = "site/form.html"
    field_template_name = "site/field.html"

    def get_template(self, template_name: str) -> Any:
        # Django's own widgets live outside the project's template folders.
        if template_name.startswith(("django/", "admin/", "auth/")):
            return super().get_template(template_name)
        return get_template(template_name)
