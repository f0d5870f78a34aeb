-- Find in one conversation.

-- In upper case, since lower case has two sigmas. Folding only ASCII is many times faster.
CREATE FUNCTION app.occurrences(words text, query text) RETURNS int
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  wanted text := upper(query);
  folded text := upper(words COLLATE "C");
BEGIN
  IF octet_length(query) > length(query) THEN
    folded := upper(words);
  END IF;
  RETURN (octet_length(folded) - octet_length(replace(folded, wanted, ''))) / octet_length(wanted);
END $$;

-- What an item's card shows when it is open. An ask repeats its tool call.
CREATE FUNCTION app.item_words(i items) RETURNS text
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  data jsonb := app.item_whole_data(i);
BEGIN
  IF i.kind <> 'tool' THEN
    RETURN CASE WHEN i.kind <> 'ask' THEN concat_ws(E'\n', i.text, data->>'detail') END;
  END IF;
  RETURN concat_ws(E'\n',
    (SELECT string_agg(value #>> '{}', E'\n')
     FROM jsonb_path_query(data->'input', 'strict $.** ? (@.type() == "string")') value),
    data->>'output');
END $$;

CREATE FUNCTION api.match_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
  query text := args->>'q';
BEGIN
  RETURN (
    WITH counted AS MATERIALIZED (
      SELECT id, parent_id, position, app.occurrences(app.item_words(i), query) AS count
      FROM items i WHERE session_id = target.id
    ), numbered AS MATERIALIZED (
      SELECT id, count, sum(count) OVER reading - count + 1 AS first,
             row_number() OVER reading AS rank
      FROM counted WHERE count > 0
      WINDOW reading AS (ORDER BY CASE WHEN parent_id IS NULL THEN ARRAY[position]
        ELSE ARRAY(SELECT a.position FROM app.item_ancestry(counted.id) a) END, id)
    ), centre AS (
      SELECT max(rank) AS rank FROM numbered
      WHERE first <= coalesce((args->>'around')::bigint, first)
    )
    SELECT json_build_object('total', (SELECT coalesce(sum(count), 0) FROM numbered), 'data', ARRAY(
      SELECT json_build_object('item_id', id, 'first', first, 'count', count)
      FROM numbered, centre WHERE abs(numbered.rank - centre.rank) <= 200 ORDER BY numbered.rank)));
END $$;
