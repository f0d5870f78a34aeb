-- Changes to waiting prompts. Each holds the session's lock, as the conductor does to take one.

-- Puts a prompt just before another, or at the end.
CREATE FUNCTION app.queue_place(moved prompts, next_id uuid) RETURNS prompts
LANGUAGE plpgsql AS $$
DECLARE
  target sessions := app.lock_session(moved.session_id);
  queue_end double precision := app.queue_end(target);
  high double precision := (SELECT position FROM prompts WHERE id = next_id);
  low double precision := coalesce((
    SELECT max(position) FROM prompts
    WHERE session_id = target.id AND position < high AND id <> moved.id), high - 2);
BEGIN
  -- Halving has used the gap up, so the prompts behind it move back.
  IF high - low < 1e-6 THEN
    UPDATE prompts p SET position = queue_end + behind.place
    FROM (SELECT id, row_number() OVER (ORDER BY position) AS place FROM prompts
          WHERE session_id = target.id AND position >= high
            AND state IN ('scheduled', 'queued', 'failed')) behind
    WHERE p.id = behind.id;
    high := NULL;
  END IF;
  UPDATE prompts SET position = coalesce((low + high) / 2, queue_end)
  WHERE id = moved.id RETURNING * INTO moved;
  RETURN moved;
END $$;

CREATE FUNCTION api.prompt_change(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target prompts := app.take_waiting_prompt((args->>'prompt')::uuid);
BEGIN
  IF args ? 'attachments' THEN
    target.attachments :=
      app.require_attachments(app.lock_session(target.session_id), args->'attachments');
  END IF;
  UPDATE prompts
  SET text = app.require_prompt_text(coalesce(args->>'text', text), target.attachments),
      attachments = target.attachments
  WHERE id = target.id;
  RETURN (SELECT app.prompt_json(p) FROM prompts p WHERE id = target.id);
END $$;

CREATE FUNCTION api.prompt_reorder(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target prompts := app.take_waiting_prompt((args->>'prompt')::uuid);
  next_id uuid := args->>'before';
BEGIN
  IF next_id IS NOT NULL THEN
    IF NOT EXISTS (SELECT FROM prompts
                   WHERE id = next_id AND id <> target.id AND session_id = target.session_id) THEN
      PERFORM app.fail('invalid', 'before must be another prompt of the same session', 'before');
    END IF;
    PERFORM app.take_waiting_prompt(next_id);
  END IF;
  PERFORM app.queue_place(target, next_id);
  RETURN (SELECT app.prompt_json(p) FROM prompts p WHERE id = target.id);
END $$;

-- Makes a queued, scheduled or failed prompt the next to go.
CREATE FUNCTION api.prompt_send(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target prompts := app.take_waiting_prompt((args->>'prompt')::uuid);
  session sessions := app.lock_session(target.session_id);
BEGIN
  IF target.state = 'failed' THEN
    PERFORM app.require_queue_room(session);
  ELSIF session.status = 'ended' THEN
    PERFORM app.require_room(session.host_id, session.owner_id);
  END IF;
  PERFORM app.queue_place(target, (
    SELECT id FROM prompts
    WHERE session_id = session.id AND state = 'queued' AND NOT sending AND id <> target.id
    ORDER BY position LIMIT 1));
  UPDATE prompts SET state = 'queued', send_at = NULL, error = NULL, item_id = NULL
  WHERE id = target.id;
  PERFORM app.session_start(session);
  RETURN (SELECT app.prompt_json(p) FROM prompts p WHERE id = target.id);
END $$;

-- Cancels the prompt and queues a copy, so that each session's readers get an event of their own.
CREATE FUNCTION api.prompt_move(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  source_id uuid := (SELECT session_id FROM prompts WHERE id = (args->>'prompt')::uuid);
  target_id uuid := args->>'session_id';
  moved prompts;
  target sessions;
BEGIN
  -- In the order of their ids, so that two moves in opposite directions cannot deadlock.
  IF source_id IS NOT NULL THEN
    PERFORM app.take_session(least(source_id, target_id), 'drive');
    PERFORM app.take_session(greatest(source_id, target_id), 'drive');
  END IF;
  moved := app.take_waiting_prompt((args->>'prompt')::uuid);
  IF source_id = target_id THEN
    PERFORM app.fail('invalid', 'The prompt is in that session already', 'session_id');
  END IF;
  target := app.lock_session(target_id);
  moved.attachments :=
    app.require_attachments(target, jsonb_path_query_array(moved.attachments, '$[*].id'));
  PERFORM api.prompt_cancel(args);
  moved := app.prompt_queue(target, moved);
  RETURN app.prompt_json(moved);
END $$;
