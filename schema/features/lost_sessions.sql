-- Sessions that ended with their host. Each is offered to its owner until it is resumed or
-- dismissed, and the host starts the accepted ones a few at a time.

CREATE FUNCTION api.lost_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN app.page(ARRAY(
    SELECT app.session_reply(s) FROM sessions s
    WHERE resume_offer IS NOT NULL AND status = 'ended' AND owner_id = auth.user_id()
      AND app.after_cursor(id, args)
    ORDER BY id LIMIT app.page_limit(args) + 1), args);
END $$;

-- Settles the caller's offers, or only those of `session_ids`.
CREATE FUNCTION app.offers_settle(args jsonb, outcome text) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  settled int;
BEGIN
  PERFORM app.require_session(id::uuid, 'drive')
  FROM jsonb_array_elements_text(args->'session_ids') id;

  UPDATE sessions SET resume_offer = outcome
  WHERE id IN (
    SELECT id FROM sessions
    WHERE resume_offer IS NOT NULL AND status = 'ended' AND owner_id = auth.user_id()
      AND (NOT args ? 'session_ids'
           OR id IN (SELECT jsonb_array_elements_text(args->'session_ids')::uuid))
    ORDER BY id FOR NO KEY UPDATE);
  GET DIAGNOSTICS settled = ROW_COUNT;
  RETURN json_build_object('count', settled);
END $$;

CREATE FUNCTION api.lost_resume(args jsonb) RETURNS json
LANGUAGE sql RETURN app.offers_settle(args, 'accepted');

CREATE FUNCTION api.lost_dismiss(args jsonb) RETURNS json
LANGUAGE sql RETURN app.offers_settle(args, NULL);

-- After a host's restart its conductor may not have noted every loss yet, so with `all` the
-- sessions that still pass for live are accepted in advance.
CREATE FUNCTION admin.resume_lost(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  accepted int;
BEGIN
  UPDATE sessions s SET resume_offer = 'accepted'
  WHERE resume_offer IS NOT NULL
     OR (args->>'all')::boolean AND status NOT IN ('ended', 'starting') AND NOT closing
        AND active_at < (SELECT started_at FROM hosts WHERE id = s.host_id);
  GET DIAGNOSTICS accepted = ROW_COUNT;
  RETURN to_json(accepted);
END $$;

CREATE FUNCTION host.lost_start(this_host uuid) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  at_once CONSTANT int := 3;
  -- One that hangs while it starts must not hold up the rest.
  patience CONSTANT interval := '30 s';
  target sessions;
BEGIN
  FOR target IN
    SELECT * FROM sessions
    WHERE resume_offer = 'accepted' AND status = 'ended' AND host_id = this_host
    ORDER BY started_at LIMIT at_once FOR NO KEY UPDATE SKIP LOCKED
  LOOP
    EXIT WHEN (SELECT count(*) FROM sessions
               WHERE host_id = this_host AND ended_at IS NULL AND status = 'starting'
                 AND started_at > now() - patience) >= at_once;
    BEGIN
      PERFORM app.require_room(target.host_id, target.owner_id);
      PERFORM app.session_start(target);
    EXCEPTION WHEN SQLSTATE 'CT001' THEN
      UPDATE sessions SET resume_offer = 'open', end_message = SQLERRM WHERE id = target.id;
    END;
  END LOOP;
END $$;
