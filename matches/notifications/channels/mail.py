"""Mail, through Django."""

from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage

from matches.notifications.channels import Problem, Undelivered


def send(to: str, subject: str, body: str, unsubscribe_url: str) -> None:
    headers = {
        "List-Unsubscribe": f"<{unsubscribe_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    try:
        EmailMessage(subject, body, to=[to], headers=headers).send()
    except SMTPRecipientsRefused as error:
        for_good = all(code >= 500 for code, _ in error.recipients.values())
        raise Undelivered(Problem.BAD_ADDRESS if for_good else Problem.FAILED) from None
    except OSError:
        raise Undelivered(Problem.FAILED) from None
