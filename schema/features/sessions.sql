CREATE POLICY sessions_add ON sessions FOR INSERT WITH CHECK (owner_id = auth.user_id());
CREATE POLICY sessions_change ON sessions FOR UPDATE USING (auth.may(sessions, 'drive'));

CREATE FUNCTION app.session_changed() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM app.emit(NEW.id, CASE TG_OP WHEN 'INSERT' THEN 'session.added' ELSE 'session.updated' END,
                   app.session_json(NEW), listed => true);
  IF NEW.status <> OLD.status OR NEW.name <> OLD.name THEN
    PERFORM app.emit(NEW.id, 'session.status', app.session_status_json(NEW), 1, listed => true);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER revise BEFORE UPDATE ON sessions FOR EACH ROW EXECUTE FUNCTION app.revise();
CREATE TRIGGER changed AFTER INSERT OR UPDATE ON sessions
  FOR EACH ROW EXECUTE FUNCTION app.session_changed();

CREATE FUNCTION app.require_room(host uuid, owner uuid) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
  live_max CONSTANT int := 100;
BEGIN
  IF (SELECT count(*) FROM sessions
      WHERE host_id = host AND owner_id = owner AND ended_at IS NULL) >= live_max THEN
    PERFORM app.fail('conflict',
      format('An account can run %s sessions at once. Close one first', live_max));
  END IF;
END $$;

-- Starts an ended session again, or a closing one once it has ended. The session is locked.
CREATE FUNCTION app.session_start(target sessions) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  IF target.status = 'ended' THEN
    UPDATE sessions
    SET status = 'starting', pty_id = gen_random_uuid(), reopen = false, end_reason = NULL,
        end_message = NULL, ended_at = NULL, started_at = now(), active_at = now(),
        starts = starts + 1, ended_in_turn = false, resume_offer = NULL
    WHERE id = target.id;
    INSERT INTO session_resumes
    SELECT session_id, position FROM items
    WHERE session_id = target.id AND parent_id IS NULL AND position < host.early_base()
    ORDER BY position DESC LIMIT 1
    ON CONFLICT DO NOTHING;
  ELSIF target.closing THEN
    UPDATE sessions SET reopen = true WHERE id = target.id;
  END IF;
  PERFORM app.wake(target);
END $$;

-- What the host has to check before a session is made.
CREATE FUNCTION api.session_plan(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  host_id uuid := api.host_to_use(args)->>'host_id';
  folder text := args->>'folder';
  project projects;
BEGIN
  IF args ? 'project_id' THEN
    project := app.require_own_project((args->>'project_id')::uuid);
    host_id := project.host_id;
    folder := coalesce(folder, project.folder);
  ELSIF folder IS NULL THEN
    PERFORM app.fail('invalid', 'Give a folder or a project_id', 'folder');
  END IF;
  IF args ? 'profile_id'
     AND NOT EXISTS (SELECT FROM profiles WHERE id = (args->>'profile_id')::uuid) THEN
    PERFORM app.fail('invalid', 'You have no such profile', 'profile_id');
  END IF;
  IF args->>'kind' = 'shell' AND args ?| '{model, effort, permission_mode, prompt}' THEN
    PERFORM app.fail('invalid', 'A shell takes no model, effort, permission_mode or prompt', 'kind');
  END IF;
  RETURN json_build_object('host_id', host_id, 'user_id', auth.user_id(), 'folder', folder,
                           'kind', args->'kind', 'profile_id', args->'profile_id');
END $$;

CREATE FUNCTION api.session_add(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  host_id uuid := api.session_plan(args)->>'host_id';
  given_name text := nullif(trim(args->>'name'), '');
  is_shell boolean := args->>'kind' = 'shell';
  added sessions;
BEGIN
  PERFORM app.require_room(host_id, auth.user_id());
  INSERT INTO sessions (host_id, owner_id, project_id, profile_id, kind, folder, name, named,
                        model, effort, permission_mode)
  VALUES (host_id, auth.user_id(), (args->>'project_id')::uuid, (args->>'profile_id')::uuid,
          args->>'kind', args->>'folder',
          coalesce(given_name, CASE WHEN is_shell THEN 'Shell' ELSE 'New session' END),
          given_name IS NOT NULL, nullif(args->>'model', 'default'),
          nullif(args->>'effort', 'default'),
          CASE WHEN NOT is_shell THEN coalesce(args->>'permission_mode', 'default') END)
  RETURNING * INTO added;

  PERFORM app.wake(added);
  IF args ? 'prompt' THEN
    PERFORM api.prompt_add(jsonb_build_object('session', added.id, 'text', args->'prompt'));
  END IF;
  RETURN app.session_reply(added);
END $$;

CREATE FUNCTION api.session_get(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
BEGIN
  RETURN app.session_reply(target);
END $$;

-- The cursor spells the last row's place, so a page follows on even if that session is resumed.
CREATE FUNCTION api.session_list(args jsonb) RETURNS json
-- Without enable_sort = off, the plan builds and sorts every visible row to keep one page.
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan SET enable_sort = off AS $$
DECLARE
  page_size int := app.page_limit(args);
  project uuid := args->>'project_id';
  only_live boolean := coalesce((args->>'live')::boolean, false);
  before_time timestamptz := 'infinity';
  before_id uuid := 'ffffffff-ffff-ffff-ffff-ffffffffffff';
  found_rows sessions[];
  last sessions;
BEGIN
  IF args ? 'cursor' THEN
    IF args->>'cursor' !~ '^\d{1,11}\.\d{6}_[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' THEN
      PERFORM app.fail('invalid', 'cursor must be the next_cursor of an earlier page', 'cursor');
    END IF;
    before_time := 'epoch'::timestamptz + (split_part(args->>'cursor', '_', 1) || ' s')::interval;
    before_id := split_part(args->>'cursor', '_', 2);
  END IF;

  found_rows := ARRAY(
    SELECT s FROM sessions s
    WHERE (started_at, id) < (before_time, before_id)
      AND (project IS NULL OR project_id = project) AND (NOT only_live OR ended_at IS NULL)
    ORDER BY started_at DESC, id DESC LIMIT page_size + 1);
  last := found_rows[page_size];

  RETURN json_build_object(
    'data', ARRAY(SELECT app.session_reply(s) FROM unnest(found_rows[1:page_size]) s),
    'next_cursor', CASE WHEN cardinality(found_rows) > page_size
                        THEN extract(epoch FROM last.started_at) || '_' || last.id END,
    'event_id', app.last_event_id());
END $$;

CREATE FUNCTION api.session_change(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target sessions := app.take_session((args->>'session')::uuid, 'drive');
BEGIN
  IF trim(args->>'name') = '' THEN
    PERFORM app.fail('invalid', 'name must not be blank', 'name');
  END IF;
  UPDATE sessions SET name = trim(args->>'name'), named = true
  WHERE id = target.id AND args ? 'name';
  IF args ?| '{model, effort, permission_mode, force}' THEN
    PERFORM app.choices_change(target, args);
  END IF;
  RETURN api.session_get(args);
END $$;

CREATE FUNCTION api.session_close(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target sessions := app.take_session((args->>'session')::uuid, 'drive');
BEGIN
  UPDATE sessions SET closing = true, reopen = false WHERE id = target.id AND status <> 'ended';
  PERFORM app.wake(target);
  RETURN api.session_get(args);
END $$;

CREATE FUNCTION api.session_resume(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target sessions := app.take_session((args->>'session')::uuid, 'drive');
BEGIN
  IF target.status = 'ended' THEN
    PERFORM app.require_room(target.host_id, target.owner_id);
  END IF;
  PERFORM app.session_start(target);
  RETURN api.session_get(args);
END $$;

-- Row policies cannot guard a host, so a worker asks here before it calls one.
CREATE FUNCTION app.session_on_host(args jsonb, action text) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, action);
BEGIN
  IF target.status = 'ended' THEN
    PERFORM app.fail('conflict', 'The session has ended. Resume it first');
  END IF;
  RETURN json_build_object('host_id', target.host_id, 'pty_id', target.pty_id,
    'can_type', auth.may(target, 'drive'), 'user_id', auth.issuer_id(),
    'credential_id', auth.credential_id());
END $$;

CREATE FUNCTION api.session_to_watch(args jsonb) RETURNS json
LANGUAGE sql STABLE RETURN app.session_on_host(args, 'screen');

CREATE FUNCTION api.session_to_stop(args jsonb) RETURNS json
LANGUAGE sql STABLE RETURN app.session_on_host(args, 'prompt');

CREATE FUNCTION api.session_to_drive(args jsonb) RETURNS json
LANGUAGE sql STABLE RETURN app.session_on_host(args, 'drive');

-- What a conductor has saved of a session is no caller's to read as a whole.
CREATE FUNCTION app.agent_config_folder(target sessions) RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER
RETURN (SELECT state->>'config' FROM session_states WHERE session_id = target.id);

-- Where the session's files are, for its drivers, whether or not it runs.
CREATE FUNCTION api.session_place(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'drive');
BEGIN
  RETURN json_build_object('host_id', target.host_id, 'user_id', target.owner_id,
    'kind', target.kind, 'folder', target.folder, 'config', app.agent_config_folder(target),
    'home', (SELECT home FROM accounts WHERE user_id = target.owner_id AND host_id = target.host_id));
END $$;
