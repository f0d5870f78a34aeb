CREATE POLICY credentials_own ON credentials
  USING (user_id = (SELECT auth.user_id()))
  WITH CHECK (user_id = auth.user_id()
              AND (kind = 'token' OR kind = 'link' AND auth.may(session_id, 'drive')));

CREATE FUNCTION admin.setup_open(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM users WHERE admin) THEN
    RETURN 'false';
  END IF;
  INSERT INTO setup_links VALUES (args->>'secret_hash', now() + interval '1 day');
  RETURN 'true';
END $$;

CREATE FUNCTION api.setup_check(args jsonb) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  PERFORM FROM setup_links WHERE secret_hash = args->>'link_hash' AND expires_at > now() FOR UPDATE;
  IF NOT FOUND THEN
    PERFORM app.fail('forbidden',
      'This link has been used or has expired. Sign in, or run `cterm up` again for a new one');
  END IF;
  RETURN 'true';
END $$;

CREATE FUNCTION api.setup(args jsonb) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  LOCK TABLE users IN SHARE ROW EXCLUSIVE MODE;
  PERFORM api.setup_check(args);
  RETURN admin.user_add(args || '{"admin": true}');
END $$;

-- Counts the attempt before the password is checked, so that parallel guesses are counted too.
CREATE FUNCTION api.sign_in_begin(args jsonb) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
  wanted text := lower(trim(args->>'name'));
  origin text := args->>'address';
BEGIN
  LOCK TABLE sign_in_attempts IN SHARE ROW EXCLUSIVE MODE;
  IF (SELECT count(*) FILTER (WHERE name = wanted AND address = origin) >= 5
          OR count(*) FILTER (WHERE name = wanted) >= 30
          OR count(*) FILTER (WHERE address = origin) >= 30
      FROM sign_in_attempts WHERE at > now() - interval '1 minute') THEN
    PERFORM app.fail('throttled', 'Too many failed sign-ins. Try again in a minute');
  END IF;
  INSERT INTO sign_in_attempts VALUES (wanted, origin);
  RETURN (SELECT json_build_object('id', id, 'hash', hash)
          FROM users JOIN passwords ON user_id = id WHERE name = wanted);
END $$;

CREATE FUNCTION api.sign_in_finish(args jsonb) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
  person uuid := args->>'user_id';
BEGIN
  DELETE FROM sign_in_attempts
  WHERE name = (SELECT name FROM users WHERE id = person) AND address = args->>'address';
  INSERT INTO credentials (secret_hash, kind, user_id, expires_at)
  VALUES (args->>'secret_hash', 'user', person, now() + interval '30 days');
  RETURN 'true';
END $$;

CREATE FUNCTION api.sign_out(args jsonb) RETURNS json
LANGUAGE sql
BEGIN ATOMIC
  DELETE FROM credentials WHERE id = auth.credential_id() RETURNING NULL::json;
END;

CREATE FUNCTION app.credential_removed() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM app.emit_access_changed(OLD.user_id);
  RETURN NULL;
END $$;

-- A session's token holds no terminal, and its streams end at the next check.
CREATE TRIGGER credential_removed AFTER DELETE ON credentials
  FOR EACH ROW WHEN (OLD.kind <> 'session') EXECUTE FUNCTION app.credential_removed();
