CREATE FUNCTION app.retry_note(turn_end items) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  UPDATE items SET data = data || '{"retried": true}' WHERE id = turn_end.id;
END $$;

-- Sends the text that the agent got, so a link's prompt stays as harmless as it was made.
CREATE FUNCTION api.turn_retry(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  item_id uuid := args->>'item';
  target sessions := app.take_session((app.require_item(item_id)).session_id, 'drive');
  -- Read again under the lock: of two clicks, one sends.
  failure items := app.require_item(item_id);
  prompt text;
BEGIN
  IF failure.kind <> 'turn_end' OR failure.data->>'outcome' <> 'failed' THEN
    PERFORM app.fail('conflict', 'Only the end of a failed turn can be retried');
  END IF;
  IF failure.data ? 'retried' THEN
    PERFORM app.fail('conflict', 'This turn has already been retried');
  END IF;
  SELECT text INTO prompt FROM items
  WHERE session_id = target.id AND parent_id IS NULL AND kind = 'prompt' AND turn = failure.turn
    AND position < failure.position
  ORDER BY position LIMIT 1;
  IF NOT FOUND THEN
    PERFORM app.fail('conflict', 'No prompt started this turn. Send one to carry on');
  END IF;
  PERFORM app.retry_note(failure);
  RETURN api.prompt_add(jsonb_build_object('session', target.id, 'text', prompt));
END $$;
