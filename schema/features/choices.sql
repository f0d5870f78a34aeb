-- A session's model, effort and permission mode. The columns say what its process runs with, and
-- follow what the agent reports. A new choice waits in `pending` until that process has ended.

-- What `pending` becomes after a request. Choosing what already runs takes a pending choice back.
CREATE FUNCTION app.choices_pending(target sessions, args jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
  choices CONSTANT text[] := '{model, effort, permission_mode}';
  pending jsonb := coalesce(target.pending, '{}');
  choice text;
  wanted jsonb;
BEGIN
  FOREACH choice IN ARRAY choices LOOP
    CONTINUE WHEN NOT args ? choice;
    wanted := CASE WHEN args->>choice = 'default' AND choice <> 'permission_mode' THEN 'null'
                   ELSE args->choice END;
    pending := CASE WHEN wanted = to_jsonb(target)->choice THEN pending - choice
                    ELSE pending || jsonb_build_object(choice, wanted) END;
  END LOOP;
  IF args ? 'force' THEN
    pending := pending || jsonb_build_object('force', args->'force');
  END IF;
  RETURN CASE WHEN pending ?| choices THEN pending END;
END $$;

-- Work that is under way would go on in the old mode while the session showed the new one.
CREATE FUNCTION app.require_mode_unlocked(target sessions, pending jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF target.status = 'working' OR target.open_asks > 0
     OR EXISTS (SELECT FROM prompts
                WHERE session_id = target.id AND state = 'queued' AND sending) THEN
    PERFORM app.fail('conflict', 'The permission mode is locked until the turn ends',
                     'permission_mode');
  END IF;
  IF ((target.stats->>'agents_running')::int > 0 OR (target.stats->>'shells_running')::int > 0)
     AND NOT pending @> '{"force": true}' THEN
    PERFORM app.fail('conflict', 'Changing the permission mode stops the background work that is '
                     'running. Wait for it, or add force', 'permission_mode');
  END IF;
END $$;

-- The old process's word on its model gives way to the new one's.
CREATE FUNCTION app.choices_applied(target sessions) RETURNS sessions
LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF target.pending ? 'model' THEN
    target.stats := target.stats - 'model_name';
  END IF;
  IF target.pending ?| '{model, effort}' THEN
    target.stats := target.stats - 'effort';
  END IF;
  target.stats := target.stats - 'switch_hold';
  RETURN jsonb_populate_record(target, coalesce(target.pending, '{}') || '{"pending": null}');
END $$;

-- The session is locked.
CREATE FUNCTION app.choices_change(target sessions, args jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  wanted sessions := target;
BEGIN
  IF target.kind = 'shell' THEN
    PERFORM app.fail('invalid', 'A shell has no model, effort or permission_mode');
  END IF;
  wanted.pending := app.choices_pending(target, args);
  IF target.status = 'ended' THEN
    wanted := app.choices_applied(wanted);
  ELSIF args ? 'permission_mode' AND wanted.pending ? 'permission_mode' THEN
    PERFORM app.require_mode_unlocked(target, wanted.pending);
  END IF;

  UPDATE sessions
  SET model = wanted.model, effort = wanted.effort, permission_mode = wanted.permission_mode,
      pending = wanted.pending, stats = wanted.stats
  WHERE id = target.id;
  PERFORM app.wake(target);
END $$;
