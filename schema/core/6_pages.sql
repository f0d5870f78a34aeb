CREATE FUNCTION app.page_limit(args jsonb) RETURNS int
LANGUAGE sql IMMUTABLE RETURN coalesce((args->>'limit')::int, 50);

-- A page of entries that each have an id, which serves as the cursor.
-- The caller fetches one entry more than the limit, to show that another page follows.
CREATE FUNCTION app.page(entries json[], args jsonb) RETURNS json
LANGUAGE sql STABLE
RETURN json_build_object(
  'data', array_to_json(entries[1:app.page_limit(args)]),
  'next_cursor', CASE WHEN cardinality(entries) > app.page_limit(args)
                      THEN entries[app.page_limit(args)]->'id' END);

CREATE FUNCTION app.after_cursor(id uuid, args jsonb) RETURNS boolean
LANGUAGE sql STABLE RETURN NOT args ? 'cursor' OR id > (args->>'cursor')::uuid;
