-- Who is calling. The settings last for one transaction.

CREATE FUNCTION auth.setting(name text) RETURNS text
LANGUAGE sql STABLE RETURN nullif(current_setting(name, true), '');

CREATE FUNCTION auth.kind() RETURNS text
LANGUAGE sql STABLE RETURN auth.setting('cterm.kind');

CREATE FUNCTION auth.credential_id() RETURNS uuid
LANGUAGE sql STABLE RETURN auth.setting('cterm.credential')::uuid;

-- NULL for links and sessions: they never act with their issuer's rights.
CREATE FUNCTION auth.user_id() RETURNS uuid
LANGUAGE sql STABLE
RETURN CASE WHEN auth.kind() IN ('user', 'token') THEN auth.setting('cterm.user')::uuid END;

CREATE FUNCTION auth.issuer_id() RETURNS uuid
LANGUAGE sql STABLE RETURN auth.setting('cterm.user')::uuid;

-- The session that a link or a session's token belongs to.
CREATE FUNCTION auth.session_id() RETURNS uuid
LANGUAGE sql STABLE RETURN auth.setting('cterm.session')::uuid;

CREATE FUNCTION auth.has_right(name text) RETURNS boolean
LANGUAGE sql STABLE RETURN name = ANY (auth.setting('cterm.rights')::text[]);

CREATE FUNCTION auth.is_live(credential credentials) RETURNS boolean
LANGUAGE sql STABLE RETURN credential.expires_at IS NULL OR credential.expires_at > now();

CREATE FUNCTION auth.become(credential credentials) RETURNS text[]
LANGUAGE sql RETURN ARRAY[
  set_config('cterm.credential', credential.id::text, true),
  set_config('cterm.kind', credential.kind, true),
  set_config('cterm.user', credential.user_id::text, true),
  set_config('cterm.session', coalesce(credential.session_id::text, ''), true),
  set_config('cterm.rights', credential.rights::text, true)];

-- Runs first in every request's statement. `kinds` are the callers that the route admits.
CREATE FUNCTION auth.begin(hash text, kinds text[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
  credential credentials;
  settings text[];
BEGIN
  SELECT * INTO credential FROM credentials c WHERE c.secret_hash = hash AND auth.is_live(c);
  IF NOT FOUND THEN
    PERFORM app.fail('unauthorized', 'The sign-in or token is unknown, revoked or expired');
  END IF;
  IF credential.kind <> ALL (kinds) THEN
    PERFORM app.fail('forbidden', format('A %s may not make this call', CASE credential.kind
      WHEN 'token' THEN 'bearer token' WHEN 'link' THEN 'share link' ELSE 'session''s token' END));
  END IF;
  settings := auth.become(credential);

  -- Only now and then, so that reads stay reads. Use keeps a sign-in alive.
  IF credential.used_at IS NULL OR credential.used_at < now() - interval '10 minutes' THEN
    UPDATE credentials
    SET used_at = now(),
        expires_at = CASE WHEN kind = 'user' THEN now() + interval '30 days' ELSE expires_at END
    WHERE id = (SELECT id FROM credentials WHERE id = credential.id FOR UPDATE SKIP LOCKED);
  END IF;
END $$;

CREATE FUNCTION auth.name() RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER
RETURN coalesce((SELECT name FROM users WHERE id = auth.user_id()), 'a ' || auth.kind());
