from playwright.sync_api import expect

from tests.browser.test_scorepads import enter

D = "/tmp/shots/scorepad/"


def test_shots(live_site, open_page):
    ann, bob, cy, di = live_site.accounts("Annabel", "Bob", "Cyrus", "Dimitrios-Papadopoulos")
    (boss,) = live_site.accounts("boss", staff=True)
    live_site.api(boss).patch("ladders/party/", json={"real_cards": True})
    p = open_page(ann, phone=True)
    n = [0]

    def shot(page, name, full=False):
        n[0] += 1
        page.wait_for_timeout(400)
        page.screenshot(path=f"{D}{n[0]:02}-{name}.png", full_page=full)

    p.goto("/")
    shot(p, "home")
    p.goto("/scorepads/new/")
    for who in ("Bob", "Cyr", "Dim"):
        p.get_by_label("Add a player").fill(who)
        p.locator("#suggestions button").first.wait_for()
        if who == "Dim":
            shot(p, "new")
        p.locator("#suggestions button").first.tap()
    p.locator("[name=rated]").check()
    p.locator("#rating p").wait_for()
    shot(p, "new2")
    p.get_by_role("button", name="Start scoring").tap()
    p.locator("#seat-0").wait_for()
    url = p.url
    pad = url.split("/")[-2]
    enter(p, 1, 12, 34, 56)
    expect(p.locator("#pad-news")).to_contain_text("Round 2")
    enter(p, 0, 120, 8, 41)
    expect(p.locator("#pad-news")).to_contain_text("Round 3")
    shot(p, "pad")
    p.locator("#seat-2").tap()
    p.keyboard.type("23\n4")
    shot(p, "keys")
    p.locator("#by-cards").tap()
    for c in ("R5", "WD", "GS", "B0", "YD"):
        p.locator(f"[data-key={c}]").tap()
    shot(p, "cards")
    p.set_viewport_size({"width": 320, "height": 568})
    shot(p, "cards-small")
    p.set_viewport_size({"width": 390, "height": 844})
    p.locator("#entry-next").tap()
    p.keyboard.type("9")
    api = live_site.api(bob)
    api.post(f"scorepads/{pad}/rounds/", json={"id": "x", "winner": 3, "hands": [5, 5, 5, 0]})
    p.locator("#entry-problem").wait_for()
    p.locator("#entry-next").tap()
    p.locator("#refused > *").wait_for()
    shot(p, "conflict")
    p.get_by_role("button", name="Add as round 4").tap()
    expect(p.locator("#pad-news")).to_contain_text("Round 5")
    enter(p, 0, 200, 100, 50)
    p.locator(".pad-places").wait_for()
    shot(p, "ended")
    z = open_page(cy, phone=True, language="zh-CN", dark=True)
    z.goto("/ladder/")
    z.locator(".site-call").wait_for()
    shot(z, "call")
    z.goto(url)
    shot(z, "confirm", True)
    live_site.api(di).post(f"scorepads/{pad}/dispute/", json={"reason": "I had 15 in the last round, not 50"})
    s = open_page(boss)
    s.goto("/club/moderation/")
    shot(s, "W-queue")
    s.goto(url)
    shot(s, "W-staff", True)
    for a in (di, cy):
        live_site.api(a).post(f"scorepads/{pad}/confirm/")
    s.get_by_text("→").first.wait_for()
    s.goto("/players/Annabel/")
    shot(s, "W-profile", True)
    s.goto("/club/ladders/")
    shot(s, "W-ladders", True)
    p.goto("/players/Annabel/matches/")
    shot(p, "history")
    names = ["王小明", "Maximiliana Featherstonehaugh-Chol", "李雷", "韩梅梅", "Eve", "Fay", "Gus", "Hal", "Ida"]
    api = live_site.api(cy)
    t = api.post(
        "scorepads/",
        json={
            "players": ["Cyrus", *({"name": x} for x in names)],
            "rules": {"team_size": 2, "scoring": "elimination", "target": 100},
        },
    ).json()["id"]
    api.post(f"scorepads/{t}/rounds/", json={"id": "x", "winner": 0, "hands": [0, 60, 5, 6, 7, 0, 60, 9, 10, 11]})
    z.goto(f"/scorepads/{t}/")
    shot(z, "ten", True)
    z.locator("#seat-2").tap()
    shot(z, "ten-entry")
    z.locator("#entry-close").tap()
    z.goto("/scorepads/new/")
    shot(z, "new-zh", True)
    d = open_page(cy)
    d.goto(f"/scorepads/{t}/")
    shot(d, "W-ten")
    d.locator("#seat-2").click()
    shot(d, "W-entry")
    d.goto("/scorepads/new/?like=" + t)
    shot(d, "W-new")
