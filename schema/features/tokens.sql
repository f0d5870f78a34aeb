CREATE FUNCTION app.token_json(token credentials) RETURNS json
LANGUAGE sql STABLE
RETURN json_build_object('id', token.id, 'name', token.name, 'created_at', token.created_at,
                         'used_at', token.used_at);

CREATE FUNCTION app.token_add(person uuid, label text, hash text) RETURNS json
LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO credentials (secret_hash, kind, user_id, name) VALUES (hash, 'token', person, label)
  RETURNING app.token_json(credentials);
END;

CREATE FUNCTION admin.token_create(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  person uuid := (SELECT id FROM users WHERE name = lower(args->>'user'));
BEGIN
  IF person IS NULL THEN
    PERFORM app.fail('not_found', format('There is no user named %s', args->>'user'));
  END IF;
  RETURN app.token_add(person, 'Command line', args->>'secret_hash');
END $$;

CREATE FUNCTION api.token_add(args jsonb) RETURNS json
LANGUAGE sql RETURN app.token_add(auth.user_id(), args->>'name', args->>'secret_hash');

CREATE FUNCTION api.token_list(args jsonb) RETURNS json
LANGUAGE sql STABLE
RETURN app.page(ARRAY(
  SELECT app.token_json(c) FROM credentials c WHERE kind = 'token' AND app.after_cursor(id, args)
  ORDER BY id LIMIT app.page_limit(args) + 1), args);

CREATE FUNCTION app.credential_remove(target uuid, target_kind text) RETURNS json
LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM credentials WHERE id = target AND kind = target_kind;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such ' || target_kind);
  END IF;
  RETURN NULL;
END $$;

CREATE FUNCTION api.token_remove(args jsonb) RETURNS json
LANGUAGE sql RETURN app.credential_remove((args->>'token')::uuid, 'token');
