from django.urls import path

from matches.accounts import api
from matches.accounts.pages import company, email, passwords, settings, signing_in

app_name = "accounts"
urlpatterns = [
    path("accounts/signup/", signing_in.Signup.as_view(), name="signup"),
    path("accounts/login/", signing_in.Login.as_view(), name="login"),
    path("accounts/logout/", signing_in.Logout.as_view(), name="logout"),
    path("accounts/company/<slug:provider_id>/", company.start, name="company"),
    path("accounts/company/<slug:provider_id>/disconnect/", company.disconnect, name="disconnect"),
    path("accounts/password/", passwords.Change.as_view(), name="password"),
    path("accounts/reset/", passwords.Reset.as_view(), name="reset"),
    path("accounts/reset/<uidb64>/<token>/", passwords.Confirm.as_view(), name="reset_confirm"),
    path("accounts/", settings.overview, name="settings"),
    path("accounts/email/", email.change, name="email"),
    path("accounts/email/verify/", email.send_link, name="send_verification"),
    path("accounts/email/verify/<key>/", email.verify, name="verify"),
    path("accounts/tokens/", settings.tokens, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", settings.revoke, name="revoke"),
    path("accounts/bot/", settings.become_bot, name="become_bot"),
    path("api/v1/accounts/", api.Accounts.as_view(), name="api_accounts"),
    path("api/v1/accounts/me/", api.Me.as_view(), name="api_me"),
    path("api/v1/tokens/", api.Tokens.as_view(), name="api_tokens"),
    path("api/v1/tokens/current/", api.CurrentToken.as_view(), name="api_current_token"),
]

# allauth looks these up by its own names, outside any namespace.
callbacks = [
    *(
        path(f"accounts/company/{ours}/callback/", company.callback, {"provider_id": ours}, name=f"{theirs}_callback")
        for ours, theirs in [("feishu", "feishu"), ("dingtalk", "dingtalk"), ("wechat", "weixin")]
    ),
    path("accounts/company/<slug:provider_id>/callback/", company.callback, name="openid_connect_callback"),
]
