-- Workers run as cterm_caller. It owns nothing, and a table without a policy shows it no row.
DO $$
DECLARE
  target text;
BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'cterm_caller') THEN
    CREATE ROLE cterm_caller NOLOGIN;
  END IF;
  IF NOT pg_has_role('cterm_caller', 'MEMBER') THEN
    GRANT cterm_caller TO CURRENT_USER;
  END IF;

  FOR target IN
    SELECT oid::regclass FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND NOT relrowsecurity
  LOOP
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', target);
  END LOOP;

  FOR target IN
    SELECT oid::regprocedure FROM pg_proc
    WHERE prosecdef AND pronamespace::regnamespace::text IN ('api', 'app', 'auth', 'feed')
  LOOP
    EXECUTE format('ALTER FUNCTION %s SET search_path = public, pg_temp', target);
  END LOOP;
END $$;

GRANT USAGE ON SCHEMA api, app, auth, feed TO cterm_caller;
GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO cterm_caller;
