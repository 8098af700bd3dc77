"""Group chats, through Apprise."""

from typing import Any

from matches.notifications.channels import PATIENCE_SECONDS, Line, Problem, Undelivered


def is_understood(url: str) -> bool:
    return bool(_apprise(url, ""))


def send(url: str, sender: str, site: str, lines: list[Line]) -> None:
    if not (chat := _apprise(url, sender)):
        raise Undelivered(Problem.BAD_ADDRESS)
    # A service that takes only Markdown, as Teams does, would get a bare link with its dots escaped.
    if chat[0].notify_format == "markdown":
        form, body = "markdown", "\n\n".join(f"{text} [{site}{path}]({site}{path})" for text, path in lines)
    else:
        form, body = "text", "\n".join(f"{text} {site}{path}" for text, path in lines)
    if not chat.notify(body, body_format=form, timeout=PATIENCE_SECONDS):
        raise Undelivered(Problem.FAILED)


def _apprise(url: str, sender: str) -> Any:
    import apprise

    # Without its own name and pictures.
    asset = apprise.AppriseAsset(app_id="UNO", app_desc=sender, image_url_mask="", image_url_logo="")
    return apprise.Apprise([url], asset=asset)
