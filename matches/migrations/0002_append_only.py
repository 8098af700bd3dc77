from django.db import migrations

# Tests empty their tables with TRUNCATE, on a server that sets `uno.throw_away`.
FORWARDS = """
CREATE FUNCTION matches_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the match log is append-only' USING ERRCODE = 'integrity_constraint_violation';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON matches_entry
    FOR EACH ROW EXECUTE FUNCTION matches_refuse_change();
CREATE TRIGGER never_emptied BEFORE TRUNCATE ON matches_entry
    FOR EACH STATEMENT WHEN (current_setting('uno.throw_away', true) IS DISTINCT FROM 'on')
    EXECUTE FUNCTION matches_refuse_change();

-- Room on each page lets a move, or a heartbeat, update its row in place.
ALTER TABLE matches_match SET (fillfactor = 50);
ALTER TABLE matches_seat SET (fillfactor = 80);
"""


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]
    operations = [migrations.RunSQL(FORWARDS, "DROP FUNCTION matches_refuse_change CASCADE")]
