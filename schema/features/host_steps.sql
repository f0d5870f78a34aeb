-- Applies a conductor's changes to the trajectory. backend/conductor/conversation/steps.h has more.

CREATE FUNCTION host.step_put(target uuid, op jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  conversation uuid := op->>'conversation';
  added bigint[] := translate(op->>'spans', '[]', '{}');
  parent items;
BEGIN
  IF op ? 'parent' THEN
    SELECT * INTO STRICT parent FROM items WHERE session_id = target AND key = op->>'parent';
  END IF;
  IF op ? 'kind' THEN
    INSERT INTO steps (session_id, conversation_id, parent_id, key, kind, turn, opens_turn, label,
                       summary, failed, item_key, began_ms, ended_ms, input_tokens, output_tokens,
                       start, spans)
    VALUES (target, conversation, parent.id, op->>'key', op->>'kind',
            coalesce(parent.turn, (op->>'turn')::int), op ? 'opens_turn',
            coalesce(op->>'label', ''), coalesce(op->>'summary', ''), op ? 'failed', op->>'item',
            coalesce((op->>'began_ms')::bigint, 0), (op->>'ended_ms')::bigint,
            (op->>'input_tokens')::bigint, (op->>'output_tokens')::bigint, (op->>'start')::bigint,
            added)
    ON CONFLICT (session_id, key) DO NOTHING;
    IF FOUND THEN
      RETURN;
    END IF;
  END IF;

  -- A copy of a record in another file, as a fork makes, leaves the step where it was first read.
  UPDATE steps
  SET summary = CASE summary WHEN '' THEN coalesce(op->>'summary', '') ELSE summary END,
      item_key = CASE WHEN summary = '' AND op->>'summary' <> '' THEN op->>'item'
                      ELSE coalesce(item_key, op->>'item') END,
      result = op->>'result', failed = op ? 'failed', ended_ms = (op->>'ended_ms')::bigint,
      input_tokens = (op->>'input_tokens')::bigint, output_tokens = (op->>'output_tokens')::bigint,
      spans = spans || added
  WHERE session_id = target AND key = op->>'key' AND conversation_id = conversation
    AND kind IN ('assistant', 'tool') AND (kind = 'tool') <> op ? 'kind'
    AND added[1] > spans[cardinality(spans) - 1]
    -- Each record rewrites the array, and a gateway may give all its responses one id.
    AND cardinality(spans) < 400;
END $$;

-- Follows each read of a transcript. An empty one means that the agent took back its file's end.
CREATE FUNCTION host.steps_note_read(target uuid, op jsonb) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  IF (op->>'length')::int = 0 THEN
    DELETE FROM steps
    WHERE session_id = target AND conversation_id = (op->>'conversation')::uuid
      AND start >= (op->>'start')::bigint;
  END IF;
  PERFORM app.emit(target, 'steps.changed', json_build_object('session_id', target));
END $$;
