-- The event log. A change and its event commit together; Redis only says when to look.

CREATE FUNCTION app.emit(session_id uuid, type text, data json, reach int DEFAULT 3,
                         listed boolean DEFAULT false) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  INSERT INTO events (session_id, type, data, reach, listed)
  VALUES (session_id, type, data, reach, listed);
END $$;

-- Streams and terminals of this user, and of the links that they issued, are checked again.
CREATE FUNCTION app.emit_access_changed(user_id uuid) RETURNS void
LANGUAGE sql SECURITY DEFINER
BEGIN ATOMIC
  INSERT INTO events (user_id, type, data, reach, listed)
  VALUES (emit_access_changed.user_id, 'access.changed', '{}', 3, true);
END;

-- Sequence values do not commit in order, so a reader of `id > last` would miss some. Numbering
-- at commit, under a lock that is taken after every other, makes them.
CREATE FUNCTION app.event_number() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(1);
  UPDATE events SET id = nextval('event_ids') WHERE ctid = NEW.ctid;
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER event_number AFTER INSERT ON events
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION app.event_number();

CREATE FUNCTION app.last_event_id() RETURNS bigint
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
BEGIN
  RETURN coalesce((SELECT max(id) FROM events), 0);
END $$;

-- Leaves word for the session's conductor.
CREATE FUNCTION app.wake(session sessions) RETURNS void
LANGUAGE sql SECURITY DEFINER
BEGIN ATOMIC
  -- An update, so that a conductor which is claiming the row waits for this commit.
  INSERT INTO host_work VALUES (session.id, session.host_id)
  ON CONFLICT (session_id) DO UPDATE SET host_id = excluded.host_id;
END;
