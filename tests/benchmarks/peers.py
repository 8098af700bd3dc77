"""What moves are compared with: boardgame.io, and PostgreSQL doing nothing but the append."""

import json
import os
import re
import subprocess
from pathlib import Path

BOARDGAME_IO = Path(__file__).with_name("boardgame_io")
APPEND = """
WITH moved AS (UPDATE matches_match SET head = head + 1, due_at = due_at + 1 WHERE id = 'pg' || :client_id RETURNING *)
INSERT INTO matches_entry (match_id, seq, at, actor, command_id, command, events, deals)
SELECT id, head, 0, '0', head, '{command}', '{events}', false FROM moved;
"""


def boardgame_io(*scenarios):
    done = subprocess.run(
        ["bash", "run.sh", *scenarios],
        cwd=BOARDGAME_IO,
        env={**os.environ, "SECS": "8"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    results = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    return {result.pop("name"): result for result in results}


def pgbench(site, clients, seconds):
    """Appends a second, one to a transaction, of a play taken from the site's log."""
    site.shell(
        "from matches.models import Match\n"
        f"Match.objects.bulk_create(Match(id=f'pg{{n}}', size=4, rules={{}}) for n in range({clients}))"
    )
    play = "SELECT command::text, events::text FROM matches_entry WHERE command ->> 'type' = 'play' LIMIT 1"
    [(command, events)] = site.sql(play)
    script = site.folder / "append.sql"
    script.write_text(APPEND.format(command=command, events=events).replace(":client_id", ":client_id::text"))
    program = Path(site.child("postgres").exe()).with_name("pgbench")
    arguments = ["-n", "-M", "prepared", "-c", clients, "-T", seconds, "-f", script, site.conninfo]
    report = subprocess.run([program, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True).stdout
    return round(float(re.search(r"tps = ([\d.]+)", report)[1]))
