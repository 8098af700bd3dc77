from django.db import migrations

# Tests empty their tables with TRUNCATE, on a server that sets `uno.throw_away`.
FORWARDS = """
CREATE FUNCTION scorepads_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the scorepad log is append-only' USING ERRCODE = 'integrity_constraint_violation';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON scorepads_padentry
    FOR EACH ROW EXECUTE FUNCTION scorepads_refuse_change();
CREATE TRIGGER never_emptied BEFORE TRUNCATE ON scorepads_padentry
    FOR EACH STATEMENT WHEN (current_setting('uno.throw_away', true) IS DISTINCT FROM 'on')
    EXECUTE FUNCTION scorepads_refuse_change();
"""


class Migration(migrations.Migration):
    dependencies = [("scorepads", "0001_initial")]
    operations = [migrations.RunSQL(FORWARDS, "DROP FUNCTION scorepads_refuse_change CASCADE")]
