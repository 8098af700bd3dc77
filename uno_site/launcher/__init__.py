"""What `manage.py up` is made of: finding, starting and watching PostgreSQL and the site's processes."""

import os


class LaunchError(Exception):
    """Something that the host must put right. Its message is shown as it is, with no traceback."""


def whole_number(setting: str, *, default: int, least: int) -> int:
    try:
        number = int(os.environ.get(setting) or default)
    except ValueError:
        number = least - 1
    if number < least:
        raise LaunchError(f"{setting} must be a whole number from {least}.")
    return number


def one_of(setting: str, *words: str, default: str = "") -> str:
    """With no `default`, it is the first word."""
    word = os.environ.get(setting, "").strip().lower() or default or words[0]
    if word not in words:
        raise LaunchError(f"{setting} must be {', '.join(words[:-1])} or {words[-1]}.")
    return word
