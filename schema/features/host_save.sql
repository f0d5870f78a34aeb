-- Applies a conductor's changes. backend/conductor/conversation/feed.h says what each means.
--
-- The transcript decides the order of items. One that only a hook has told of is "early": it
-- stands after all the others until the transcript gives it its place.

CREATE FUNCTION host.early_base() RETURNS bigint LANGUAGE sql IMMUTABLE RETURN 1::bigint << 50;

-- Steps of 16 leave room for a tool call's asks.
CREATE FUNCTION host.next_position(target uuid, parent uuid, is_early boolean) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
  last bigint;
BEGIN
  IF parent IS NOT NULL THEN
    SELECT position INTO last FROM items WHERE parent_id = parent ORDER BY position DESC LIMIT 1;
  ELSE
    SELECT position INTO last FROM items
    WHERE session_id = target AND parent_id IS NULL
      AND position < host.early_base() * (1 + is_early::int)
    ORDER BY position DESC LIMIT 1;
  END IF;
  RETURN (greatest(last, host.early_base() * is_early::int) / 16 + 1) * 16;
END $$;

-- Replaces the given keys, and drops those that are null.
CREATE FUNCTION host.merge(old jsonb, change jsonb) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN (coalesce(old, '{}') || coalesce(change, '{}'))
    - ARRAY(SELECT key FROM jsonb_each(change) WHERE value = 'null');
END $$;

CREATE FUNCTION host.item_put(target uuid, op jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  place text := op->>'place';
  item items;
  is_new boolean;
  is_placed boolean;
BEGIN
  SELECT * INTO item FROM items WHERE session_id = target AND key = op->>'key';
  IF NOT FOUND AND op ? 'was' THEN
    SELECT * INTO item FROM items WHERE session_id = target AND key = op->>'was';
  END IF;
  is_new := item.id IS NULL;
  is_placed := coalesce(item.position < host.early_base(), false);
  IF is_new AND place = 'keep' OR is_placed AND place = 'early' THEN
    RETURN;
  END IF;

  IF is_new AND op ? 'parent' THEN
    SELECT id, turn INTO STRICT item.parent_id, item.turn FROM items
    WHERE session_id = target AND key = op->>'parent';
  END IF;
  IF is_new OR place = 'next' AND NOT is_placed THEN
    item.position := host.next_position(target, item.parent_id, place = 'early');
    item.turn := CASE WHEN item.parent_id IS NULL THEN (op->>'turn')::int ELSE item.turn END;
    item.at := op->>'at';
  END IF;
  item.text := coalesce(op->>'text', item.text, '');
  item.data := host.merge(item.data, op->'data');
  item.whole := nullif(host.merge(item.whole, op->'whole'), '{}');

  IF is_new THEN
    INSERT INTO items (session_id, parent_id, key, kind, turn, position, text, data, whole, at)
    VALUES (target, item.parent_id, op->>'key', op->>'kind', item.turn, item.position, item.text,
            item.data, item.whole, item.at);
  ELSE
    UPDATE items SET key = op->>'key', turn = item.turn, position = item.position, at = item.at,
                     text = item.text, data = item.data, whole = item.whole
    WHERE id = item.id;
  END IF;
END $$;

-- Moves an ask to just behind its tool call.
CREATE FUNCTION host.ask_bind(target uuid, op jsonb) RETURNS void
LANGUAGE sql
BEGIN ATOMIC
  UPDATE items ask
  SET data = ask.data || jsonb_build_object('tool_item_id', tool.id),
      turn = CASE WHEN tool.parent_id IS NULL THEN tool.turn ELSE ask.turn END,
      position = CASE WHEN tool.parent_id IS NULL THEN tool.position + 1 ELSE ask.position END
  FROM items tool
  WHERE ask.session_id = target AND ask.key = op->>'key'
    AND tool.session_id = target AND tool.key = op->>'tool';
END;

-- At a turn's end, what the transcript never confirmed is dropped, unless `keep` says that the
-- transcript cannot be counted on. Asks are in no transcript, so they always stay.
CREATE FUNCTION host.turn_settle(target uuid, op jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  ended int := op->>'turn';
  item items;
BEGIN
  FOR item IN
    SELECT * FROM items
    WHERE session_id = target AND parent_id IS NULL AND position >= host.early_base()
      AND turn <= ended
    ORDER BY position
  LOOP
    IF (op->>'keep')::boolean OR item.kind = 'ask' THEN
      UPDATE items SET position = host.next_position(target, NULL, false), data = data - 'streaming'
      WHERE id = item.id;
    ELSE
      DELETE FROM items WHERE id = item.id;
    END IF;
  END LOOP;
END $$;

CREATE FUNCTION host.prompt_settle(target uuid, op jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  settled prompts;
BEGIN
  UPDATE prompts
  SET sending = false, error = op->>'error',
      state = CASE WHEN op ? 'error' THEN 'failed' ELSE 'delivered' END,
      delivered_at = CASE WHEN NOT op ? 'error' THEN coalesce(delivered_at, now()) END,
      item_id = coalesce((SELECT id FROM items WHERE session_id = target AND key = op->>'key'),
                         item_id)
  WHERE id = (op->>'id')::uuid AND session_id = target
    AND (NOT op ? 'late_for' OR state IN ('delivered', 'failed')
         AND encode(sha256(convert_to(text, 'UTF8')), 'hex') = op->>'late_for')
  RETURNING * INTO settled;

  UPDATE items
  SET data = data || jsonb_build_object('author', settled.author, 'prompt_id', settled.id)
  WHERE id = settled.item_id;
END $$;

CREATE FUNCTION host.op_apply(target uuid, op jsonb, bytes bytea) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  CASE op->>'op'
  WHEN 'put' THEN
    PERFORM host.item_put(target, op);
  WHEN 'append' THEN
    UPDATE items SET text = text || (op->>'text')
    WHERE session_id = target AND key = op->>'key' AND position >= host.early_base();
  WHEN 'image' THEN
    PERFORM host.image_put(target, op);
  WHEN 'report' THEN
    UPDATE items
    SET data = data || jsonb_build_object('reports',
      jsonb_set(coalesce(data->'reports', '[]'), ARRAY[op->>'run'], op->'text'))
    WHERE session_id = target AND key = op->>'key';
  WHEN 'turn' THEN
    PERFORM host.turn_settle(target, op);
  WHEN 'ask' THEN
    INSERT INTO asks (id, session_id, kind, created_at)
    SELECT id, target, data->>'ask', clock_timestamp() FROM items
    WHERE session_id = target AND key = op->>'key'
    ON CONFLICT DO NOTHING;
  WHEN 'bind' THEN
    PERFORM host.ask_bind(target, op);
  WHEN 'settle' THEN
    UPDATE asks SET outcome = op->'outcome'
    WHERE id = (SELECT id FROM items WHERE session_id = target AND key = op->>'key')
      AND (outcome IS NULL OR (op->>'overrule')::boolean);
  WHEN 'prompt' THEN
    PERFORM host.prompt_settle(target, op);
  WHEN 'step' THEN
    PERFORM host.step_put(target, op);
  WHEN 'set_aside' THEN
    UPDATE conversations SET key = key || ':' || id
    WHERE id = (op->>'conversation')::uuid AND session_id = target;
  WHEN 'transcript' THEN
    PERFORM host.steps_note_read(target, op);
    PERFORM host.transcript_put((op->>'conversation')::uuid, (op->>'start')::bigint,
      coalesce(substr(bytes, (op->>'at')::int + 1, (op->>'length')::int), ''));
  END CASE;
END $$;

CREATE FUNCTION host.ops_apply(target uuid, ops jsonb, bytes bytea) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  op jsonb;
BEGIN
  FOR op IN SELECT jsonb_array_elements(ops) LOOP
    PERFORM host.op_apply(target, op, bytes);
  END LOOP;
EXCEPTION WHEN data_exception OR integrity_constraint_violation OR program_limit_exceeded
               OR no_data_found THEN
  -- One odd record must not stop a conversation, so go again and leave out what fails.
  FOR op IN SELECT jsonb_array_elements(ops) LOOP
    BEGIN
      PERFORM host.op_apply(target, op, bytes);
    EXCEPTION WHEN data_exception OR integrity_constraint_violation OR program_limit_exceeded
                   OR no_data_found THEN
      RAISE WARNING 'Left out a change to session %: %', target, SQLSTATE;
    END;
  END LOOP;
END $$;

CREATE FUNCTION host.session_patch(target sessions, patch jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  wanted sessions := jsonb_populate_record(target, patch);
BEGIN
  UPDATE sessions
  SET status = wanted.status, open_asks = wanted.open_asks, attention = wanted.attention,
      hold = wanted.hold, activity = wanted.activity, model = wanted.model, effort = wanted.effort,
      permission_mode = wanted.permission_mode, stats = host.merge(stats, patch->'stats'),
      name = CASE WHEN named AND NOT patch ? 'named' THEN name ELSE wanted.name END,
      named = wanted.named, reopen = reopen OR patch ? 'restart' AND NOT closing,
      closing = closing OR patch ? 'restart',
      active_at = CASE WHEN status = wanted.status THEN active_at ELSE now() END
  WHERE id = target.id;
END $$;

-- A prompt that came as the process went by itself resumes the session, as a later one would.
CREATE FUNCTION host.session_finish(target sessions, ending jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  went_by_itself boolean := ending->>'reason' IN ('exited', 'failed');
BEGIN
  -- It may have been the cause, so it is not simply tried again.
  UPDATE prompts SET sending = false, state = 'failed', error = 'The session ended as it was sent'
  WHERE session_id = target.id AND state = 'queued' AND sending AND went_by_itself;
  PERFORM host.session_end(target, ending);

  target := app.lock_session(target.id);
  IF target.status <> 'ended'
     OR NOT EXISTS (SELECT FROM prompts WHERE session_id = target.id AND state = 'queued') THEN
    RETURN;
  END IF;
  IF went_by_itself AND EXISTS (
       SELECT FROM prompts WHERE session_id = target.id AND state = 'queued'
         AND greatest(created_at, send_at) > target.started_at) THEN
    PERFORM app.session_start(target);
  ELSE
    UPDATE sessions SET hold = 'These go when the session is resumed' WHERE id = target.id;
  END IF;
END $$;

-- Several sessions in one commit. `bytes` holds the transcript chunks that their changes point at.
CREATE FUNCTION host.save(saves jsonb, bytes bytea) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  save jsonb;
  target sessions;
  is_large boolean;
BEGIN
  -- In the order of their ids, as everything that locks several sessions does.
  FOR save IN SELECT value FROM jsonb_array_elements(saves) ORDER BY (value->>'session')::uuid LOOP
    target := app.lock_session((save->>'session')::uuid);
    CONTINUE WHEN target.pty_id IS DISTINCT FROM (save->>'pty_id')::uuid;

    IF save ? 'ops' THEN
      is_large := jsonb_array_length(save->'ops') > 200;
      PERFORM set_config('cterm.quiet', CASE WHEN is_large THEN 'on' ELSE '' END, true);
      PERFORM host.ops_apply(target.id, save->'ops', bytes);
      IF is_large THEN
        PERFORM app.emit(target.id, 'items.reset', json_build_object('session_id', target.id), 1);
      END IF;
    END IF;
    IF save ? 'state' THEN
      INSERT INTO session_states VALUES (target.id, save->'state')
      ON CONFLICT (session_id) DO UPDATE SET state = excluded.state;
    END IF;
    IF save ? 'patch' THEN
      PERFORM host.session_patch(target, save->'patch');
    END IF;
    IF save ? 'ending' THEN
      PERFORM host.session_finish(target, save->'ending');
    END IF;
  END LOOP;
END $$;
