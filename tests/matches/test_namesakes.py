import pytest

from matches.service.namesakes import told_apart


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["ann", "bob"], ["ann", "bob"]),
        (["小明", "bob", "小明"], ["小明 1", "bob", "小明 2"]),
        (["Bot", "Bot", "Bot 1"], ["Bot 2", "Bot 3", "Bot 1"]),
    ],
)
def test_only_shared_names_are_numbered_and_never_into_another_players_name(names, shown):
    assert told_apart(names) == shown
