from engine.verify import verify_export
from tests.fixtures.playing import finish, start_match


def test_a_match_and_a_branch_that_the_server_played_both_verify(live_site):
    (player,) = live_site.accounts("exporter")
    api = live_site.api(player)
    match = start_match(api, {"preset": "party"}, ("strong",))
    assert api.get(f"matches/{match}/export/").status_code == 409
    finish(api, match)
    branch = api.post(f"matches/{match}/branch/", json={"at": 3, "seat": 1}).json()["id"]
    finish(api, branch)
    assert "All are sound" in live_site.manage("verify_logs", match, branch).stdout
    for each in (match, branch):
        assert verify_export(api.get(f"matches/{each}/export/").content).verdict.judged
