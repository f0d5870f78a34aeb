-- What the caller may see and do. Rows, streams and terminals all ask here.

CREATE FUNCTION auth.project_ids() RETURNS SETOF uuid
LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 20 AS $$
BEGIN
  RETURN QUERY
    SELECT id FROM projects WHERE owner_id = auth.user_id()
    UNION ALL
    SELECT project_id FROM project_members WHERE user_id = auth.user_id()
    UNION ALL
    SELECT project_id FROM sessions
    WHERE id = auth.session_id() AND auth.kind() = 'session' AND project_id IS NOT NULL;
END $$;

-- Each subquery runs once; a function call for each row is far slower.
CREATE POLICY sessions_read ON sessions FOR SELECT
  USING (owner_id = (SELECT auth.user_id())
      OR id = (SELECT auth.session_id())
      OR project_id IN (SELECT auth.project_ids()));

-- How deep into a visible session a caller reads: 1 the conversation's words, 2 asks too, 3 all.
CREATE FUNCTION auth.reach() RETURNS int
LANGUAGE sql STABLE
RETURN CASE WHEN auth.kind() <> 'link' THEN 3 WHEN auth.has_right('approve') THEN 2 ELSE 1 END;

CREATE FUNCTION auth.item_reach(kind text, parent_id uuid) RETURNS int
LANGUAGE sql IMMUTABLE
RETURN CASE
  WHEN parent_id IS NOT NULL THEN 3
  WHEN kind IN ('prompt', 'answer', 'turn_end') THEN 1
  WHEN kind = 'ask' THEN 2
  ELSE 3 END;

-- For a session that the caller sees. `action` is see, screen, prompt, approve or drive.
CREATE FUNCTION auth.may(session sessions, action text) RETURNS boolean
LANGUAGE sql STABLE
RETURN coalesce(
  action = 'see'
  OR session.owner_id = auth.user_id()
  OR auth.kind() = 'link' AND CASE
    WHEN session.kind = 'shell' THEN action = 'screen'
    ELSE action IN ('prompt', 'approve') AND auth.has_right(action) END,
  false);

CREATE FUNCTION auth.may(session_id uuid, action text) RETURNS boolean
LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM sessions s WHERE s.id = session_id AND auth.may(s, action));

-- A hidden session fails exactly as a missing one does.
CREATE FUNCTION app.require_session(session_id uuid, action text) RETURNS sessions
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions;
BEGIN
  SELECT * INTO target FROM sessions WHERE id = session_id;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such session');
  END IF;
  IF NOT auth.may(target, action) THEN
    PERFORM app.fail('forbidden', 'You may read this session, but not ' || CASE action
      WHEN 'screen' THEN 'see its terminal'
      WHEN 'prompt' THEN 'send it prompts or stop it'
      WHEN 'approve' THEN 'answer what it asks'
      ELSE 'drive it' END);
  END IF;
  RETURN target;
END $$;

-- Every change locks its session first, so changes to one session queue up and never deadlock.
CREATE FUNCTION app.lock_session(session_id uuid) RETURNS sessions
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
  target sessions;
BEGIN
  SELECT * INTO target FROM sessions WHERE id = session_id FOR NO KEY UPDATE;
  RETURN target;
END $$;

CREATE FUNCTION app.take_session(session_id uuid, action text) RETURNS sessions
LANGUAGE sql RETURN app.lock_session((app.require_session(session_id, action)).id);
