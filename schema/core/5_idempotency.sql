-- The user, so that a repeat after signing in again is still a repeat.
CREATE FUNCTION app.key_owner() RETURNS uuid
LANGUAGE sql STABLE RETURN coalesce(auth.user_id(), auth.credential_id());

-- The reply that this key already got, or NULL. A twin that is still running is waited for.
CREATE FUNCTION app.replay(request_key text, request_fingerprint text) RETURNS json
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
  known idempotent_replies;
BEGIN
  INSERT INTO idempotent_replies (caller, key, fingerprint)
  VALUES (app.key_owner(), request_key, request_fingerprint)
  ON CONFLICT DO NOTHING;

  SELECT * INTO known FROM idempotent_replies
  WHERE caller = app.key_owner() AND key = request_key;
  IF known.fingerprint <> request_fingerprint THEN
    PERFORM app.fail('conflict', 'This Idempotency-Key was used for a different request');
  END IF;
  RETURN known.reply;
END $$;

CREATE FUNCTION app.remember(request_key text, result json) RETURNS json
LANGUAGE sql SECURITY DEFINER
BEGIN ATOMIC
  UPDATE idempotent_replies SET reply = coalesce(result, 'null')
  WHERE caller = app.key_owner() AND key = request_key
  RETURNING reply;
END;
