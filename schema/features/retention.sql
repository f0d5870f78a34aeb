-- Removes one batch of what has expired, and says whether more may be left.
CREATE FUNCTION courier.expire(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  batch CONSTANT int := 5000;
  removed int;
BEGIN
  DELETE FROM sign_in_attempts WHERE at < now() - interval '1 hour';
  DELETE FROM setup_links WHERE expires_at < now();
  DELETE FROM idempotent_replies WHERE at < now() - interval '1 day';
  DELETE FROM credentials WHERE id IN (
    SELECT id FROM credentials WHERE expires_at < now() FOR UPDATE SKIP LOCKED);

  -- Only from the old end, so that the log has no holes for a resuming reader.
  DELETE FROM events WHERE id <= (
    SELECT max(id) FROM (SELECT id, at FROM events ORDER BY id LIMIT batch) oldest
    WHERE at < now() - interval '7 days' AND id < app.last_event_id());
  GET DIAGNOSTICS removed = ROW_COUNT;
  RETURN json_build_object('more', removed = batch);
END $$;
