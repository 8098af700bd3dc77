"""How pages are drawn."""

FORM_RENDERER = "uno_site.forms.Renderer"
