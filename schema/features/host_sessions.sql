-- What a conductor asks about its sessions, and what it reports of their processes.

CREATE FUNCTION host.register(args jsonb) RETURNS json
LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO hosts (id, name, mode) VALUES ((args->>'host')::uuid, args->>'name', args->>'mode')
  ON CONFLICT (id) DO UPDATE SET name = excluded.name, mode = excluded.mode, started_at = now();
  SELECT to_json(ARRAY(
    SELECT id FROM sessions WHERE host_id = (args->>'host')::uuid AND ended_at IS NULL));
END;

CREATE FUNCTION host.user_to_run(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  person users;
BEGIN
  SELECT u.* INTO person FROM users u, hosts h
  WHERE u.id = (args->>'user_id')::uuid AND h.id = (args->>'host')::uuid AND auth.may_run(u, h);
  IF NOT FOUND THEN
    PERFORM app.fail('forbidden', 'This user has no Unix account on the host');
  END IF;
  RETURN json_build_object('user_id', person.id, 'name', person.name,
                           'first_admin', person.first_admin,
    'noted', (SELECT json_build_object('account', name, 'uid', uid, 'home', home) FROM accounts
              WHERE user_id = person.id AND host_id = (args->>'host')::uuid));
END $$;

CREATE FUNCTION host.account_note(args jsonb) RETURNS json
LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO accounts
  VALUES ((args->>'user_id')::uuid, (args->>'host')::uuid, args->>'account',
          (args->>'uid')::bigint, args->>'home')
  ON CONFLICT (user_id, host_id)
  DO UPDATE SET name = excluded.name, uid = excluded.uid, home = excluded.home
  RETURNING NULL::json;
END;

CREATE FUNCTION host.profile(args jsonb) RETURNS json
LANGUAGE sql STABLE
RETURN (SELECT to_json(p) FROM profiles p
        WHERE id = (args->>'profile_id')::uuid AND owner_id = (args->>'user_id')::uuid);

-- Queues the scheduled prompts that are due, and returns the sessions that have work.
CREATE FUNCTION host.work(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  this_host uuid := args->>'host';
  due record;
  target sessions;
  claimed uuid[];
BEGIN
  FOR due IN
    SELECT p.id, p.session_id FROM prompts p JOIN sessions s ON s.id = p.session_id
    WHERE p.state = 'scheduled' AND p.send_at <= now() AND s.host_id = this_host
    ORDER BY p.session_id, p.send_at, p.position
  LOOP
    target := app.lock_session(due.session_id);
    UPDATE prompts SET state = 'queued', position = app.queue_end(target)
    WHERE id = due.id AND state = 'scheduled' AND send_at <= now();
    CONTINUE WHEN NOT FOUND;
    PERFORM app.session_start(target);
  END LOOP;
  PERFORM host.lost_start(this_host);

  WITH gone AS (DELETE FROM host_work WHERE host_id = this_host RETURNING session_id)
  SELECT array_agg(session_id) INTO claimed FROM gone;
  RETURN to_json(coalesce(claimed, '{}'));
END $$;

-- NULL once it has ended. `asks` are those that the conductor still holds, with their answers.
CREATE FUNCTION host.session(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target uuid := args->>'session';
  saved jsonb := (SELECT state FROM session_states WHERE session_id = target);
BEGIN
  RETURN (
    SELECT to_jsonb(s) || jsonb_build_object(
      'state', CASE WHEN (args->>'with_state')::boolean THEN saved END,
      'has_prompts', EXISTS (SELECT FROM prompts WHERE session_id = target AND state = 'queued'),
      'sending', (SELECT to_jsonb(p) FROM prompts p
                  WHERE session_id = target AND state = 'queued' AND sending),
      'asks', (
        SELECT jsonb_object_agg(i.key, jsonb_build_object(
          'outcome', a.outcome, 'input', app.item_whole_data(i)->'input'))
        FROM jsonb_object_keys(saved->'asks') held (key)
        JOIN items i ON i.session_id = target AND i.key = held.key
        JOIN asks a ON a.id = i.id))
    FROM sessions s WHERE id = target AND host_id = (args->>'host')::uuid AND ended_at IS NULL);
END $$;

-- Marks the next prompt before it is typed, so that after a crash the conductor looks first.
CREATE FUNCTION host.prompt_take(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target sessions := app.lock_session((args->>'session')::uuid);
  taken prompts;
BEGIN
  UPDATE prompts SET sending = true
  WHERE id = (SELECT id FROM prompts WHERE session_id = target.id AND state = 'queued'
              ORDER BY position LIMIT 1)
    AND NOT target.closing AND NOT coalesce(target.pending ? 'permission_mode', false)
  RETURNING * INTO taken;
  RETURN CASE WHEN FOUND THEN to_json(taken) END;
END $$;

-- Notes the command that is about to run, and makes its token valid.
CREATE FUNCTION host.start_note(args jsonb) RETURNS json
LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO session_commands VALUES ((args->>'session')::uuid, args->'argv')
  ON CONFLICT (session_id) DO UPDATE SET argv = excluded.argv;
  INSERT INTO credentials (secret_hash, kind, user_id, session_id)
  SELECT args->>'secret_hash', 'session', owner_id, id FROM sessions
  WHERE id = (args->>'session')::uuid
  ON CONFLICT DO NOTHING
  RETURNING NULL::json;
END;

CREATE FUNCTION host.session_end(target sessions, ending jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  never_ran boolean := coalesce((ending->>'never_ran')::boolean, false);
BEGIN
  DELETE FROM credentials WHERE session_id = target.id AND kind = 'session';
  -- Otherwise waiting prompts stay in the queue, for when the session is resumed.
  UPDATE prompts
  SET sending = false, state = CASE WHEN never_ran THEN 'failed' ELSE state END,
      error = CASE WHEN never_ran THEN ending->>'message' END
  WHERE session_id = target.id AND state = 'queued';

  SELECT * INTO target FROM sessions WHERE id = target.id;
  target := app.choices_applied(target);
  IF target.reopen THEN
    -- In one update and with its start time, so that viewers see it neither end nor move.
    target.status := 'starting';
    target.pty_id := gen_random_uuid();
    target.starts := target.starts + 1;
    target.resume_offer := NULL;
    PERFORM app.wake(target);
  ELSE
    target.status := 'ended';
    target.ended_at := now();
    target.end_reason := ending->>'reason';
    target.end_message := ending->>'message';
    target.ended_in_turn := ending @> '{"in_turn": true}';
    target.resume_offer :=
      CASE WHEN target.end_reason = 'lost' THEN coalesce(target.resume_offer, 'open') END;
  END IF;

  UPDATE sessions
  SET closing = false, reopen = false, open_asks = 0, attention = NULL, hold = NULL, pending = NULL,
      model = target.model, effort = target.effort, permission_mode = target.permission_mode,
      stats = target.stats, status = target.status, pty_id = target.pty_id, starts = target.starts,
      ended_at = target.ended_at, end_reason = target.end_reason, end_message = target.end_message,
      ended_in_turn = target.ended_in_turn, resume_offer = target.resume_offer
  WHERE id = target.id;
END $$;
