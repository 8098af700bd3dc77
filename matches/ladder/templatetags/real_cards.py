"""`{% load real_cards %}`: where ratings, profiles and scorepads meet."""

from typing import Any

from django import template

from matches.accounts.models import User
from matches.ladder.pages.real_cards import PAD_RATED
from matches.ladder.services import real_cards
from matches.live.topics import follow
from matches.scorepads.models import Scorepad
from matches.scorepads.services import ladder_choice, listing
from matches.service import ladders

register = template.Library()
RECENT = 5


@register.inclusion_tag("ladder/real_cards/changes.html", takes_context=True)
def scorepad_ratings(context: template.Context, pad: Scorepad) -> dict[str, Any]:
    if not pad.ladder:
        return {}
    follow(context["request"], PAD_RATED, pad.pk)
    if not pad.counted_at or pad.voided_at:
        return {}
    changes = sorted(real_cards.changes([pad.pk]), key=lambda change: (-change.gain, change.pk))
    return {"ladder": ladders.named(pad.ladder), "changes": changes}


@register.inclusion_tag("ladder/real_cards/profile.html")
def real_cards_record(owner: User) -> dict[str, Any]:
    seats = list(listing.seats_with_players(listing.history(owner).filter(pad__voided_at=None))[:RECENT])
    if not seats:
        return {}
    changes = real_cards.changes([seat.pad_id for seat in seats]).filter(user=owner)
    by_pad = {change.result.scorepad_id: change for change in changes}
    recent = [
        (seat, len(seat.pad.seats.all()) // seat.pad.rules["team_size"], by_pad.get(seat.pad_id)) for seat in seats
    ]
    return {"owner": owner, "record": listing.record(owner), "recent": recent}


@register.simple_tag
def real_cards_choices() -> list[tuple[ladders.Ladder, bool]]:
    taking = ladder_choice.taking()
    return [(ladder, ladder.id in taking) for ladder in ladders.offered()]


@register.filter
def takes_real_cards(ladder: ladders.Ladder) -> bool:
    return ladder.people_id in ladder_choice.taking()
