"""How pages are drawn."""

FORM_RENDERER = "uno_site.forms.Renderer"
# The web process fills this in, so that links to pass on can name an address that other machines reach.
UNO_LISTEN_HOST = ""
