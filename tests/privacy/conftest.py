from tests.accounts.conftest import ann, rechecks  # noqa: F401
