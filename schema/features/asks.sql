CREATE POLICY asks_read ON asks FOR SELECT USING ((SELECT true FROM items i WHERE i.id = asks.id));
CREATE POLICY asks_answer ON asks FOR UPDATE USING (auth.may(session_id, 'approve'));

CREATE FUNCTION app.ask_settled() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  UPDATE items SET data = (data - 'terminal_only') || jsonb_build_object('outcome', NEW.outcome)
  WHERE id = NEW.id;
  RETURN NULL;
END $$;

CREATE TRIGGER settled AFTER UPDATE OF outcome ON asks
  FOR EACH ROW WHEN (NEW.outcome IS NOT NULL) EXECUTE FUNCTION app.ask_settled();

CREATE FUNCTION app.ask_json(ask asks) RETURNS json
LANGUAGE sql STABLE
RETURN (SELECT json_build_object('id', ask.id, 'session_id', ask.session_id, 'kind', ask.kind,
          'tool', i.data->'tool', 'input', app.item_whole_data(i)->'input',
          'outcome', ask.outcome, 'created_at', ask.created_at)
        FROM items i WHERE i.id = ask.id);

CREATE FUNCTION api.ask_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
BEGIN
  RETURN app.page(ARRAY(
    SELECT app.ask_json(a) FROM asks a
    WHERE session_id = target.id AND outcome IS NULL
      AND (NOT args ? 'cursor' OR (created_at, id) >
           (SELECT created_at, id FROM asks WHERE id = (args->>'cursor')::uuid))
    ORDER BY created_at, id LIMIT app.page_limit(args) + 1), args);
END $$;

CREATE FUNCTION app.answer_check(ask asks, card jsonb, args jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
  decision text := args->>'decision';
  questions text[] := ARRAY(SELECT jsonb_path_query(card, '$.input.questions[*].question') #>> '{}');
  wrong text;
BEGIN
  IF ask.outcome IS NOT NULL THEN
    PERFORM app.fail('conflict', 'This has already been settled');
  END IF;
  IF card ? 'terminal_only' THEN
    PERFORM app.fail('conflict', 'Answer this in the terminal. ' || (card->>'terminal_only'));
  END IF;
  -- Where nothing can be remembered for good, to remember is to allow for the session.
  IF decision IN ('allow_session', 'remember') AND NOT card ?| ARRAY[decision, 'allow_session'] THEN
    PERFORM app.fail('invalid', format('This %s does not offer %s', ask.kind, decision), 'decision');
  END IF;
  IF decision IN ('allow_session', 'remember') AND NOT auth.may(ask.session_id, 'drive') THEN
    PERFORM app.fail('forbidden', 'Only someone who may drive the session can change its rules');
  END IF;

  IF ask.kind <> 'question' OR decision = 'deny' THEN
    IF args ? 'answers' THEN
      PERFORM app.fail('invalid', 'answers go with allowing a question', 'answers');
    END IF;
    RETURN;
  END IF;
  wrong := (SELECT min(q) FROM jsonb_object_keys(args->'answers') q WHERE q <> ALL (questions));
  IF wrong IS NOT NULL THEN
    PERFORM app.fail('invalid', format('"%s" was not asked', left(wrong, 200)), 'answers');
  END IF;
  wrong := (SELECT min(q) FROM unnest(questions) q WHERE args->'answers'->>q IS NULL);
  IF wrong IS NOT NULL THEN
    PERFORM app.fail('invalid', format('"%s" has no answer', left(wrong, 200)), 'answers');
  END IF;
END $$;

CREATE FUNCTION api.ask_answer(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  ask asks;
  target sessions;
BEGIN
  SELECT * INTO ask FROM asks WHERE id = (args->>'ask')::uuid;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such ask');
  END IF;
  target := app.take_session(ask.session_id, 'approve');

  -- Read again under the lock: the first answer wins.
  SELECT * INTO ask FROM asks WHERE id = ask.id;
  PERFORM app.answer_check(ask, app.item_whole_data(app.require_item(ask.id)), args);
  UPDATE asks SET outcome = (args - 'ask') || jsonb_build_object('by', auth.name())
  WHERE id = ask.id RETURNING * INTO ask;
  PERFORM app.wake(target);
  RETURN app.ask_json(ask);
END $$;
