from axes.utils import reset as forget_failures
from django.http import HttpRequest

from matches.accounts.models import User
from matches.accounts.services import security
from matches.accounts.services.lockout import address


class RightPasswordRefusals:
    """Tells an account's owner why their password doesn't let them in. It raises, so no failure is counted."""

    def authenticate(self, request: HttpRequest, username: str, password: str) -> None:
        user = User.objects.named(username).first()
        if user is None or (user.is_active and security.takes_password_of(user)):
            return
        if user.check_password(password):
            forget_failures(ip=address(request), username=user.folded)
            raise security.no_passwords() if user.is_active else security.suspension(user)
