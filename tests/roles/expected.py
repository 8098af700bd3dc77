"""Who may do what, for every route of the site. Names in braces are those of `tests.fixtures.club.Club`."""

ROLES = ("anonymous", "guest", "other", "organiser", "staff", "owner")
ANYONE = set(ROLES)
SIGNED_IN = ANYONE - {"anonymous"}
ACCOUNTS = SIGNED_IN - {"guest"}
ORGANISERS = {"organiser", "staff"}
STAFF = {"staff"}
OWNER = {"owner"}
NOBODY = set()

PASSWORD = "seven red cards"
CREDENTIALS = {"username": "newcomer", "password": PASSWORD}
ORDER = {"type": "announce", "reason": "Welcome"}
SUBSCRIPTION = {
    "endpoint": "https://fcm.googleapis.com/stored/and/never/called",
    "auth": "A" * 22,
    "p256dh": "BIiELAftB0r9EVLVMwPNN-I27cBe8NAps-W3b-T5JQVstT9TJNocB4f5Biilkj7pxZgOBrdFWjn0E71bPkgfpZs=",
}
NICKNAME = {"nickname": "Bo"}

# A request, who is let through, and the body. Everyone else must be refused, and must change nothing.
ACCOUNT_ROUTES = [
    ("GET POST /language/", ANYONE),
    ("GET /language/zh-hans.js", ANYONE),
    ("GET POST /accounts/signup/", ANYONE),
    ("GET POST /accounts/login/", ANYONE),
    ("POST /accounts/logout/", ANYONE),
    ("GET POST /accounts/reset/", ANYONE),
    ("GET POST /accounts/reset/{reset}/", ANYONE),
    # No provider is set up here: `accounts/test_company.py` tries these with one.
    ("POST /accounts/company/oidc/", NOBODY),
    ("POST /accounts/company/oidc/disconnect/", NOBODY),
    *((f"GET /accounts/company/{name}/callback/", NOBODY) for name in ("oidc", "feishu", "dingtalk", "wechat")),
    ("GET /accounts/", SIGNED_IN),
    ("GET /accounts/download/", SIGNED_IN),
    ("GET POST /accounts/delete/", SIGNED_IN),
    ("GET POST /accounts/password/", ACCOUNTS),
    ("GET POST /accounts/email/", ACCOUNTS),
    ("POST /accounts/email/verify/", ACCOUNTS),
    ("GET /accounts/email/verify/{verification}/", OWNER),
    ("GET POST /accounts/tokens/", ACCOUNTS),
    ("POST /accounts/bot/", ACCOUNTS),
    ("POST /accounts/tokens/{token}/revoke/", OWNER),
    ("POST /api/v1/accounts/", ANYONE, CREDENTIALS),
    ("POST /api/v1/tokens/", ANYONE, CREDENTIALS | {"username": "{owner}"}),
    ("GET /api/v1/accounts/me/", SIGNED_IN),
    ("DELETE /api/v1/tokens/current/", SIGNED_IN),
]

TABLE_ROUTES = [
    ("GET /", ANYONE),
    ("GET /tables/", ANYONE),
    ("GET POST /club/", STAFF),
    ("GET /club/logo.png", ANYONE),
    ("GET /club/icon-192.png", ANYONE),
    ("GET /site.webmanifest", ANYONE),
    ("GET /home/news/", ANYONE),
    *((f"GET /home/{part}/", ACCOUNTS) for part in ("tables", "challenges", "online")),
    ("GET /calls/", ANYONE),
    ("GET POST /challenge/", ACCOUNTS, {"to": "{newcomer}"}),
    ("POST /challenge/{challenge}/accept/", OWNER),
    ("POST /challenge/{challenge}/decline/", OWNER),
    ("GET /m/{waiting}/asked/", OWNER),
    ("GET /m/{waiting}/chat/", ANYONE),
    ("GET /m/{private_waiting}/chat/", OWNER),
    ("GET POST /accounts/appearance/", ACCOUNTS),
    ("POST /accounts/presence/", ACCOUNTS),
    ("GET POST /play-bots/", ANYONE),
    ("GET /learn/", ANYONE),
    ("GET /learn/matching/", ANYONE),
    ("GET /learn/matching/moves/", ANYONE),
    ("GET POST /new/", ANYONE),
    ("POST /new/preview/", ANYONE),
    ("POST /new/forget-preset/", ANYONE),
    ("GET /m/{waiting}/", ANYONE),
    ("GET /m/{running}/", ANYONE),
    ("GET /m/{private_waiting}/", OWNER),
    ("GET /m/{private_running}/", OWNER),
    ("GET /m/{waiting}/seats/", ANYONE),
    ("POST /m/{waiting}/join/", ANYONE, NICKNAME),
    ("POST /m/{private_waiting}/join/", OWNER, NICKNAME),
    ("POST /m/{waiting}/leave/", SIGNED_IN),
    ("POST /m/{waiting}/seats/{seat}/remove/", OWNER),
    ("POST /m/{waiting}/bots/", OWNER, {"bot": "basic"}),
    ("POST /m/{waiting}/start/", OWNER),
    ("GET POST /nickname/", SIGNED_IN, NICKNAME),
    ("POST /m/{waiting}/public/", OWNER),
    ("GET POST /m/{private_waiting}/rules/", OWNER),
    ("POST /m/{waiting}/seat/", OWNER, {"to": 0}),
    ("POST /m/{waiting}/shuffle/", OWNER),
    ("PATCH /api/v1/matches/{waiting}/table/", OWNER, {"public": False}),
    ("POST /api/v1/matches/{waiting}/seat/", OWNER, {"to": 0}),
    ("POST /api/v1/matches/{waiting}/shuffle/", OWNER),
    ("POST /api/v1/matches/{waiting}/start/", OWNER),
    ("GET POST /m/{over}/rematch/", OWNER),
    ("GET /api/v1/matches/", ANYONE),
    ("POST /api/v1/matches/", SIGNED_IN, {"seats": 2}),
    ("POST /api/v1/matches/{waiting}/join/", SIGNED_IN),
    ("POST /api/v1/matches/{private_waiting}/join/", OWNER),
    ("POST /api/v1/matches/{waiting}/leave/", SIGNED_IN),
    ("POST /api/v1/matches/{waiting}/entropy/", OWNER, {"entropy": "aa"}),
    ("POST /api/v1/matches/{running}/commands/", OWNER, {"id": "a", "type": "resign"}),
    ("POST /api/v1/matches/{running}/chat/", OWNER, {"text": "Hello"}),
    ("GET /api/v1/schema/", ANYONE),
    ("GET /api/v1/docs/", ANYONE),
    ("GET POST /api/v1/nothing/", NOBODY),
]

WATCHING = ["/m/%s/replay/", "/m/%s/result/", "/m/%s/outcome/"]
WATCHING += [f"/api/v1/matches/%s/{route}" for route in ("", "events/", "rounds/", "chat/", "frames/")]
AFTER_THE_END = ["/m/%s/branch/", "/m/%s/replay/?seat=1", "/api/v1/matches/%s/frames/?seat=all"]
AFTER_THE_END += [f"/api/v1/matches/%s/{route}/" for route in ("export", "transcript", "advice", "review")]
AFTER_THE_END += ["/api/v1/matches/%s/analysis/?seat=0", "/m/%s/again/"]
REPLAY_ROUTES = [
    ("POST /api/v1/matches/{private_over}/analysis/?seat=0", OWNER | STAFF),
    ("GET POST /api/v1/uploads/{upload}/analysis/?seat=0", ANYONE),
    ("GET /uploads/{upload}/again/", ANYONE),
    ("GET /puzzle/", ANYONE),
    # Nothing is analysed here: `luck/test_trying.py` tries these where something is.
    *((f"GET /{page}/move/", NOBODY) for page in ("m/{running}/again", "uploads/{upload}/again", "puzzle")),
    *((f"GET {route % '{running}'}", ANYONE) for route in WATCHING),
    *((f"GET {route % '{private_running}'}", OWNER) for route in WATCHING),
    *((f"GET {route % '{running}'}", NOBODY) for route in AFTER_THE_END),
    *((f"GET {route % '{over}'}", ANYONE) for route in AFTER_THE_END),
    *((f"GET {route % '{private_over}'}", OWNER | STAFF) for route in WATCHING + AFTER_THE_END),
    ("POST /m/{over}/branch/", ANYONE, NICKNAME | {"seat": 0, "bot": "basic"}),
    ("POST /m/{running}/branch/", NOBODY, NICKNAME | {"seat": 0, "bot": "basic"}),
    ("POST /api/v1/matches/{over}/branch/", SIGNED_IN, {"at": 1, "seat": 0}),
    ("POST /api/v1/matches/{running}/branch/", NOBODY, {"at": 1, "seat": 0}),
    ("POST /m/{private_over}/share/", OWNER),
    ("POST DELETE /api/v1/matches/{private_over}/share/", OWNER),
    ("GET /players/{owner}/matches/", ANYONE),
    ("GET /api/v1/players/{owner}/matches/", ANYONE),
    *((f"GET /m/{{over}}/{kind}/", ANYONE) for kind in ("export", "transcript")),
    *((f"GET /m/{{private_over}}/{kind}/", OWNER | STAFF) for kind in ("export", "transcript")),
    ("GET /uploads/{upload}/checking/", ANYONE),
    ("GET /uploads/{upload}/transcript/", ANYONE),
    ("GET /uno-verify.pyz", ANYONE),
    ("GET /uploads/", ANYONE),
    ("POST /uploads/", ANYONE, "export"),
    ("POST /api/v1/uploads/", ANYONE, "export"),
    ("GET /uploads/{upload}/", ANYONE),
    ("GET /uploads/{upload}/replay/", ANYONE),
    ("POST /uploads/{upload}/remove/", OWNER | STAFF),
    *((f"GET /api/v1/uploads/{{upload}}/{route}/", ANYONE) for route in ("transcript", "frames", "advice", "review")),
]

LADDER_ROUTES = [
    ("GET /ladder/", ANYONE),
    ("GET /ladder/recomputing/", ANYONE),
    ("GET /ladder/rated/{over}/", ANYONE),
    ("GET POST /ladder/void/{over}/", STAFF),
    ("GET POST /club/ladders/", STAFF),
    ("POST /club/ladders/{ladder}/", STAFF, {"retire": 1}),
    ("POST /club/ladders/{ladder}/real-cards/", STAFF, {"takes": 1}),
    ("GET POST /club/seasons/", STAFF),
    ("GET POST /club/seasons/{season}/", STAFF, {"name": "Summer"}),
    ("POST /club/seasons/{season}/close/", STAFF),
    ("GET /players/{owner}/", ANYONE),
    ("GET /queue/", ANYONE),
    ("GET /queue/who/", ANYONE),
    ("POST /queue/wait/", ANYONE),
    ("POST /queue/join/", ACCOUNTS, {"preset": "party", "size": 2}),
    ("POST /queue/answer/", ACCOUNTS),
    ("POST /queue/anyway/", ACCOUNTS),
    ("POST /queue/leave/", ACCOUNTS),
    ("POST /queue/away/", ACCOUNTS),
    ("GET /api/v1/ladder/", ANYONE),
    ("GET /api/v1/ladders/", ANYONE),
    ("POST /api/v1/ladders/", STAFF, {"name": "Lunch", "rules": {"target": 200}}),
    ("GET /api/v1/ladders/{ladder}/", ANYONE),
    ("PATCH /api/v1/ladders/{ladder}/", STAFF, {"retired": True}),
    ("GET /api/v1/seasons/", ANYONE),
    ("POST /api/v1/queue/", ACCOUNTS, {"preset": "party", "seats": 2}),
    ("DELETE /api/v1/queue/", SIGNED_IN),
    ("GET /api/v1/queue/invitations/", SIGNED_IN),
    ("DELETE /api/v1/queue/invitations/{owner}/", SIGNED_IN),
]

# Moderation.
REASON = {"reason": "Rude"}
TABLE_ROUTES += [
    ("GET POST /m/{running}/report/", SIGNED_IN),
    ("GET POST /m/{private_running}/report/", OWNER),
    ("GET POST /players/{newcomer}/report/", SIGNED_IN, {"note": "Rude"}),
    ("POST /players/{newcomer}/block/", SIGNED_IN),
    ("POST /players/{newcomer}/unblock/", SIGNED_IN),
    ("GET /accounts/blocked/", SIGNED_IN),
    *((f"GET /club/moderation/{route}", STAFF) for route in ("", "record/", "matches/")),
    ("GET POST /club/moderation/reports/{report}/", STAFF, REASON | {"sanction": "day"}),
    ("GET POST /club/moderation/players/{newcomer}/", STAFF, REASON | {"sanction": "suspend"}),
    ("GET POST /club/moderation/matches/{private_running}/", STAFF, REASON | {"order": "pause"}),
    ("POST /api/v1/matches/{private_running}/orders/", STAFF, REASON | {"type": "end"}),
]

ROUND = {"id": "second", "winner": 1, "hands": [9, 0]}
TABLE_ROUTES += [
    ("GET /scorepads/", ANYONE),
    ("GET POST /scorepads/new/", ANYONE, {"players": ["name:Ann", "name:Bo"]}),
    ("GET /scorepads/new/players/", ACCOUNTS),
    ("POST /scorepads/new/rating/", ANYONE),
    ("GET /scorepads/{pad}/", ANYONE),
    ("POST /scorepads/{pad}/act/", OWNER, {"act": "end"}),
    ("POST /scorepads/{friends_pad}/act/", NOBODY, {"act": "abandon"}),
    ("POST /scorepads/{ended_pad}/act/", STAFF, REASON | {"act": "void", "seen": 2}),
    ("GET /api/v1/scorepads/", ANYONE),
    ("POST /api/v1/scorepads/", SIGNED_IN, {"players": [{"name": "Ann"}, {"name": "Bo"}]}),
    ("GET /api/v1/scorepads/{pad}/", ANYONE),
    ("POST /api/v1/scorepads/{pad}/rounds/", OWNER, ROUND),
    ("POST /api/v1/scorepads/{pad}/corrections/", OWNER, ROUND | {"round": 1}),
    ("POST /api/v1/scorepads/{pad}/orders/", OWNER, {"type": "undo", "seen": 2}),
    ("POST /api/v1/scorepads/{friends_pad}/join/", OWNER),
    ("POST /api/v1/scorepads/{ended_pad}/confirm/", OWNER),
    ("POST /api/v1/scorepads/{ended_pad}/dispute/", OWNER, REASON),
]

PUBLIC = [
    "",
    "standings/",
    "standings.csv",
    "calendar.ics",
    "players/{entrant}/",
    "rounds/",
    "rounds/1/",
    "bracket/",
    "projector/",
    "me/",
]
DESK = ["", "rounds/1/tables/1/", "record/", "entrants/", "entrants/{entrant}/", "cards/"]
TOURNAMENT_ROUTES = [
    ("GET /tournaments/", ANYONE),
    ("GET POST /tournaments/new/", STAFF),
    ("GET POST /tournaments/card/{card}/", ANYONE),
    ("GET /tournaments/strip/{tournament_match}/", ANYONE),
    *((f"GET /tournaments/{{under_way}}/{route}", ANYONE) for route in PUBLIC),
    *((f"GET /tournaments/{{under_way}}/organise/{route}", ORGANISERS) for route in DESK),
    ("GET /tournaments/{drafted}/rounds/1/", NOBODY),
    ("POST /tournaments/{drafted}/register/", ANYONE, NICKNAME),
    ("POST /tournaments/{drafted}/check-in/", OWNER),
    ("GET POST /tournaments/{drafted}/partner/", OWNER),
    (
        "GET POST /tournaments/{paper}/rounds/1/tables/1/scorepad/",
        OWNER | ORGANISERS,
        {"here": ["{paper_owner}", "{paper_friend}"]},
    ),
    ("GET /tournaments/{paper}/organise/rounds/1/slips/", ORGANISERS),
    ("GET POST /tournaments/{paper}/organise/rounds/1/results/", ORGANISERS),
    ("POST /tournaments/{drafted}/withdraw/", OWNER),
    ("POST /tournaments/{drafted}/organise/order/", ORGANISERS, ORDER),
    ("POST /tournaments/{drafted}/organise/entrants/", ORGANISERS, {"name": "{newcomer}"}),
    ("GET POST /tournaments/{drafted}/organise/settings/", ORGANISERS),
    ("GET POST /tournaments/{drafted}/organise/import/", ORGANISERS),
    ("GET /api/v1/tournaments/", ANYONE),
    ("POST /api/v1/tournaments/", STAFF, {"name": "Cup"}),
    *(
        (f"GET /api/v1/tournaments/{{under_way}}/{route}", ANYONE)
        for route in ("", "rounds/", "rounds/1/", "standings/")
    ),
    ("GET /api/v1/tournaments/{drafted}/rounds/1/", ORGANISERS),
    ("GET POST /api/v1/tournaments/{drafted}/entrants/", ORGANISERS, {"username": "{newcomer}"}),
    ("POST /api/v1/tournaments/{drafted}/entrants/import/", ORGANISERS, b"name\nBo\n"),
    ("POST /api/v1/tournaments/{drafted}/rounds/", ORGANISERS),
    ("POST /api/v1/tournaments/{drafted}/rounds/1/start/", ORGANISERS),
    ("POST /api/v1/tournaments/{drafted}/orders/", ORGANISERS, ORDER),
]

TOURNAMENT_ROUTES += [
    *((f"GET /series/{{series}}/{route}", ANYONE) for route in ("", "players/1/", "standings.csv", "calendar.ics")),
    ("GET POST /series/new/", STAFF),
    ("GET POST /series/{series}/settings/", STAFF),
    ("POST /series/{series}/tournaments/{drafted}/", STAFF),
    ("GET /tournaments/calendar.ics", ANYONE),
    ("POST /tournaments/{drafted}/repeat/", STAFF),
    ("POST /tournaments/{drafted}/rehearsal/", STAFF),
    ("DELETE /api/v1/tournaments/{drafted}/", STAFF),
    *((f"GET /api/v1/series/{route}", ANYONE) for route in ("", "{series}/", "{series}/standings/")),
    ("POST /api/v1/series/", STAFF, {"name": "Year"}),
    ("PATCH /api/v1/series/{series}/", STAFF, {"best": 3}),
    ("PATCH /api/v1/tournaments/{under_way}/", STAFF, {"series": None}),
    ("POST /api/v1/tournaments/{drafted}/repeat/", STAFF),
    ("GET /roster/", STAFF),
    ("GET POST /roster/{person}/", STAFF),
    ("POST /roster/{person}/merge/", STAFF, {"into": "{newcomer}"}),
    ("POST /roster/claims/{claim}/", STAFF),
    ("GET /roster/claim/", ACCOUNTS),
    ("POST /roster/{person}/claim/", ACCOUNTS),
]

NOTIFICATION_ROUTES = [
    ("GET POST /notifications/", ACCOUNTS, {"language": "en"}),
    ("POST /notifications/devices/", ACCOUNTS, SUBSCRIPTION),
    ("POST /notifications/devices/1/remove/", ACCOUNTS),
    ("POST /notifications/test/", ACCOUNTS),
    ("POST /notifications/looking/{running}/", ACCOUNTS),
    ("GET POST /notifications/unsubscribe/{unsubscribe}/", ANYONE),
    ("GET /push-worker.js", ANYONE),
    ("GET POST /club/chats/", STAFF),
    ("POST /club/chats/test/", STAFF),
    ("POST /club/chats/add/", NOBODY, {"url": "json://127.0.0.1:9"}),
    ("POST /club/chats/key/remove/", NOBODY),
]

EXPECTED = [
    (method, request.split()[-1], who, body[0] if body else {})
    for request, who, *body in ACCOUNT_ROUTES
    + NOTIFICATION_ROUTES
    + TABLE_ROUTES
    + REPLAY_ROUTES
    + LADDER_ROUTES
    + TOURNAMENT_ROUTES
    for method in request.split()[:-1]
]
