CREATE FUNCTION api.link_add(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'drive');
  can_approve boolean := coalesce((args->>'can_approve')::boolean, false);
  granted text[] := array_remove(ARRAY[CASE WHEN args->>'access' = 'drive' THEN 'prompt' END,
                                       CASE WHEN can_approve THEN 'approve' END], NULL);
  added credentials;
BEGIN
  IF target.kind = 'shell' AND granted <> '{}' THEN
    PERFORM app.fail('invalid', 'A link to a shell can only watch', 'access');
  END IF;
  INSERT INTO credentials (secret_hash, kind, user_id, session_id, rights, expires_at)
  VALUES (args->>'secret_hash', 'link', auth.user_id(), target.id, granted,
          (args->>'expires_at')::timestamptz)
  RETURNING * INTO added;
  RETURN json_build_object('id', added.id, 'session_id', target.id, 'access', args->>'access',
    'can_approve', can_approve, 'created_at', added.created_at, 'expires_at', added.expires_at);
END $$;

CREATE FUNCTION api.link_remove(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
BEGIN
  RETURN app.credential_remove((args->>'link')::uuid, 'link');
END $$;
