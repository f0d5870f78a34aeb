CREATE POLICY steps_read ON steps FOR SELECT
  USING ((SELECT true FROM sessions s WHERE s.id = steps.session_id) AND (SELECT auth.reach()) = 3);

CREATE TYPE app.step_shape AS (
  id uuid, position bigint, turn int, opens_turn boolean, kind text, label text, summary text,
  result text, failed boolean, at timestamptz, duration_ms bigint, input_tokens bigint,
  output_tokens bigint, item_id uuid, has_subagent boolean);

-- Context holds the owner's instruction and memory files.
CREATE FUNCTION app.step_summary(s steps, drives boolean) RETURNS text
LANGUAGE sql IMMUTABLE RETURN CASE WHEN drives OR s.kind <> 'context' THEN s.summary ELSE '' END;

CREATE FUNCTION app.step_json(s steps, drives boolean) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  item uuid := (SELECT id FROM items WHERE session_id = s.session_id AND key = s.item_key);
BEGIN
  RETURN to_json(ROW(
    s.id, s.position, s.turn, s.opens_turn, s.kind, s.label, app.step_summary(s, drives), s.result,
    s.failed, to_timestamp(s.began_ms / 1000.0),
    CASE WHEN s.ended_ms IS NOT NULL THEN greatest(s.ended_ms - s.began_ms, 0) END,
    s.input_tokens, s.output_tokens, item,
    s.kind = 'tool' AND EXISTS (SELECT FROM steps WHERE parent_id = item))::app.step_shape);
END $$;

-- Up to `wanted` steps on one side of a position, nearest first.
CREATE FUNCTION app.steps_beside(target sessions, parent uuid, edge bigint, older boolean,
                                 wanted int, args jsonb)
RETURNS json[] LANGUAGE plpgsql STABLE SET enable_sort = off AS $$
DECLARE
  found_steps json[];
BEGIN
  EXECUTE format($query$
    SELECT ARRAY(
      SELECT app.step_json(s, $5) FROM steps s
      WHERE session_id = $1 AND parent_id %s AND position %s $3
        AND (kind <> 'tool' OR $6) AND (opens_turn OR NOT $7)
        AND ($8 IS NULL
             OR app.occurrences(concat_ws(' ', label, app.step_summary(s, $5), result), $8) > 0
             OR (kind <> 'assistant' OR summary <> '') AND item_key IN (
               SELECT key FROM items i
               WHERE session_id = $1 AND app.occurrences(app.item_words(i), $8) > 0))
      ORDER BY position %s LIMIT $4)$query$,
    CASE WHEN parent IS NULL THEN 'IS NULL' ELSE '= $2' END,
    CASE WHEN older THEN '<' ELSE '>' END, CASE WHEN older THEN 'DESC' END)
  INTO found_steps
  USING target.id, parent, edge, wanted, auth.may(target, 'drive'),
        coalesce((args->'tools')::boolean, true), coalesce((args->'folded')::boolean, false),
        args->>'q';
  RETURN found_steps;
END $$;

-- The step with this id, or the one that this item of the chat came from.
CREATE FUNCTION app.step_anchor(session uuid, anchor uuid) RETURNS steps
LANGUAGE plpgsql STABLE AS $$
DECLARE
  step steps;
  item items;
BEGIN
  SELECT * INTO step FROM steps WHERE id = anchor AND session_id = session;
  IF NOT FOUND THEN
    SELECT * INTO item FROM items WHERE id = anchor AND session_id = session;
    SELECT * INTO step FROM steps WHERE session_id = session AND key = item.key;
  END IF;
  IF NOT FOUND THEN
    SELECT * INTO step FROM steps WHERE session_id = session AND item_key = item.key;
  END IF;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'The trajectory has no such step');
  END IF;
  RETURN step;
END $$;

CREATE FUNCTION api.step_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
  parent uuid := args->>'parent_id';
  anchor steps;
  edge bigint := 9007199254740991;
  newer_count int := app.newer_count(args);
  older_count int := app.page_limit(args) - newer_count;
  older json[];
  newer json[];
  page json[];
BEGIN
  IF num_nonnulls(args->'cursor', args->'after', args->'around') > 1 THEN
    PERFORM app.fail('invalid', 'Give only one of cursor, after and around');
  END IF;
  IF args ?| '{cursor,after,around}' THEN
    anchor := app.step_anchor(target.id,
                              coalesce(args->>'cursor', args->>'after', args->>'around')::uuid);
    edge := anchor.position + (args ? 'after')::int;
    parent := anchor.parent_id;
  END IF;

  older := app.steps_beside(target, parent, edge, true, older_count + 1, args);
  newer := app.steps_beside(target, parent, edge - 1, false, newer_count + 1, args);
  page := app.reversed(older[1:older_count]) || newer[1:newer_count];
  RETURN json_build_object('data', page,
    'next_cursor', CASE WHEN cardinality(older) > older_count THEN page[1]->'id' END,
    'has_newer', cardinality(newer) > newer_count, 'parent_id', parent,
    'around_id', CASE WHEN args ? 'around' THEN anchor.id END, 'event_id', app.last_event_id());
END $$;

CREATE FUNCTION app.require_driven_step(args jsonb) RETURNS steps
LANGUAGE plpgsql STABLE AS $$
DECLARE
  step steps;
BEGIN
  SELECT * INTO step FROM steps WHERE id = (args->>'step')::uuid;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such step');
  END IF;
  PERFORM app.require_session(step.session_id, 'drive');
  RETURN step;
END $$;

-- The chunk that holds this byte, or the nearest. A chunk is made of whole lines.
CREATE FUNCTION app.chunk_at(conversation uuid, byte bigint, OUT from_byte bigint, OUT to_byte bigint)
LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
  SELECT start, start + length(bytes) FROM transcript_chunks
  WHERE conversation_id = conversation AND start <= greatest(byte, 0) ORDER BY start DESC LIMIT 1;
END;

-- In base64. Only for a step from app.require_driven_step().
CREATE FUNCTION app.step_bytes(step steps, from_byte bigint, to_byte bigint) RETURNS text
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
  first bigint := (app.chunk_at(step.conversation_id, from_byte)).from_byte;
BEGIN
  RETURN (SELECT encode(substr(string_agg(bytes, '' ORDER BY start), (from_byte - first)::int + 1,
                               (to_byte - from_byte)::int), 'base64')
          FROM transcript_chunks
          WHERE conversation_id = step.conversation_id AND start >= first AND start < to_byte);
END $$;

-- As many of the step's records as fit in 32 MiB.
CREATE FUNCTION app.step_lines(step steps) RETURNS text[]
LANGUAGE sql STABLE
RETURN ARRAY(
  SELECT app.step_bytes(step, step.spans[n], step.spans[n] + step.spans[n + 1])
  FROM (SELECT n, sum(step.spans[n + 1]) OVER (ORDER BY n) AS total
        FROM generate_series(1, cardinality(step.spans), 2) n) spans
  WHERE total <= 33554432 ORDER BY n);

CREATE FUNCTION api.step_records(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  step steps := app.require_driven_step(args);
BEGIN
  RETURN json_build_object('kind', step.kind, 'lines', app.step_lines(step));
END $$;

-- `end` lies well past the response, since its request may be written later.
CREATE FUNCTION api.step_response(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  step steps := app.require_driven_step(args);
BEGIN
  IF step.kind <> 'assistant' THEN
    PERFORM app.fail('invalid', 'Only a response of the model has a request', 'step');
  END IF;
  RETURN json_build_object('lines', app.step_lines(step),
    'end', (app.chunk_at(step.conversation_id, step.start + 524288)).to_byte);
END $$;

-- About a megabyte of whole lines that end at `end`.
CREATE FUNCTION api.step_transcript(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  step steps := app.require_driven_step(args);
  to_byte bigint := args->>'end';
BEGIN
  RETURN json_build_object('bytes',
    app.step_bytes(step, (app.chunk_at(step.conversation_id, to_byte - 1048576)).from_byte, to_byte));
END $$;
