pytest_plugins = ["tests.fixtures.database", "tests.fixtures.site", "tests.fixtures.browser"]


def pytest_terminal_summary(terminalreporter):
    skipped = [report for report in terminalreporter.stats.get("skipped", []) if "Chromium" in str(report.longrepr)]
    if skipped:
        terminalreporter.write_line(f"{len(skipped)} browser tests were skipped: no Chromium was found.", yellow=True)
