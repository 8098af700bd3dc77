from django.contrib.auth.decorators import user_passes_test

# Like login_required, but a guest too is sent to log in or sign up.
account_required = user_passes_test(lambda user: user.is_authenticated and not getattr(user, "is_guest", False))
