-- History: a session's prompts, and the conversations into which clears and resumes divide them.

CREATE FUNCTION api.history_prompt_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
  edge bigint := coalesce((app.cursor_item(target, args)).position, 9007199254740991);
BEGIN
  RETURN app.item_page(ARRAY(
    SELECT json_build_object('id', id, 'turn', turn, 'at', at, 'text', left(text, 1000),
                             'author', data->'author')
    FROM items
    WHERE session_id = target.id AND kind = 'prompt' AND parent_id IS NULL AND position < edge
    ORDER BY position DESC LIMIT app.page_limit(args) + 1), args);
END $$;

-- One without a prompt is left out.
CREATE FUNCTION app.session_conversations(target sessions, args jsonb) RETURNS json[]
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
BEGIN
  RETURN ARRAY(
    WITH edges AS (
      SELECT -1::bigint AS position, 'start' AS began
      UNION ALL
      SELECT position, 'clear' FROM items
      WHERE session_id = target.id AND kind = 'notice' AND data->>'topic' = 'cleared'
      UNION ALL
      SELECT position, 'resume' FROM session_resumes WHERE session_id = target.id
    ), spans AS (
      SELECT began, position AS low,
             lead(position, 1, 9007199254740991) OVER (ORDER BY position, began DESC) AS high
      FROM edges
    )
    SELECT json_build_object('item_id', first.id, 'began', began, 'at', first.at,
      'title', left(first.text, 1000),
      'prompts', (SELECT count(*) FROM items
                  WHERE session_id = target.id AND kind = 'prompt' AND parent_id IS NULL
                    AND position > low AND position <= high))
    FROM spans, LATERAL (
      SELECT id, at, text FROM items
      WHERE session_id = target.id AND kind = 'prompt' AND parent_id IS NULL
        AND position > low AND position <= high
      ORDER BY position LIMIT 1) first
    ORDER BY low DESC OFFSET app.page_offset(args) LIMIT app.page_limit(args) + 1);
END $$;

CREATE FUNCTION api.history_conversation_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
BEGIN
  RETURN app.counted_page(app.session_conversations(target, args), args);
END $$;
