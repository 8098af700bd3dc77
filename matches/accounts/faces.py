"""The faces that a member can choose from. Each is a picture in `static/faces/`."""

from django.utils.translation import gettext_lazy as _

FACES = {
    "cat": _("Cat"),
    "panda": _("Panda"),
    "fox": _("Fox"),
    "owl": _("Owl"),
    "frog": _("Frog"),
    "tiger": _("Tiger"),
    "rabbit": _("Rabbit"),
    "bear": _("Bear"),
    "penguin": _("Penguin"),
    "pig": _("Pig"),
    "koala": _("Koala"),
    "chick": _("Chick"),
}
