-- A worker reads each event once for all of its streams, and asks here who may have it.

CREATE FUNCTION api.stream_open(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
BEGIN
  PERFORM app.require_session(id::uuid, 'see') FROM jsonb_array_elements_text(args->'session_id') id;
  RETURN json_build_object('credential_id', auth.credential_id(), 'user_id', auth.user_id(),
    'reach', auth.reach(), 'first_id', feed.first_id(), 'last_id', app.last_event_id());
END $$;

-- The courier leaves the newest event, so an empty log has never had one.
CREATE FUNCTION feed.first_id() RETURNS bigint
LANGUAGE sql STABLE SECURITY DEFINER RETURN coalesce((SELECT min(id) FROM events), 1);

CREATE FUNCTION feed.read(after bigint, wanted int)
RETURNS TABLE (id bigint, type text, session_id uuid, user_id uuid, listed boolean, reach smallint,
               data json)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off AS $$
BEGIN
  RETURN QUERY
    SELECT e.id, e.type, e.session_id, e.user_id, e.listed, e.reach, e.data
    FROM events e WHERE e.id > after ORDER BY e.id LIMIT wanted;
END $$;

CREATE FUNCTION feed.live_credentials(ids uuid[]) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
  SELECT id FROM credentials c WHERE id = ANY (ids) AND auth.is_live(c);
END;

CREATE FUNCTION feed.become(credential_id uuid) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  PERFORM auth.become(c) FROM credentials c WHERE id = credential_id AND auth.is_live(c);
  RETURN FOUND;
END $$;

-- Which of these callers see the session, by the very policy that guards its row.
CREATE FUNCTION feed.viewers(ids uuid[], session uuid) RETURNS SETOF uuid
LANGUAGE plpgsql AS $$
DECLARE
  credential_id uuid;
BEGIN
  FOREACH credential_id IN ARRAY ids LOOP
    CONTINUE WHEN NOT feed.become(credential_id);
    RETURN QUERY SELECT credential_id FROM sessions WHERE id = session;
  END LOOP;
END $$;
