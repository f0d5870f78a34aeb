-- The Index: a session's tool calls, files and tasks as lists. Its subagents' calls count too.

-- For lists whose entries have no id, the cursor is a count of the entries before the page.
CREATE FUNCTION app.page_offset(args jsonb) RETURNS int
LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF args->>'cursor' !~ '^\d{1,9}$' THEN
    PERFORM app.fail('invalid', 'cursor must be the next_cursor of an earlier page', 'cursor');
  END IF;
  RETURN coalesce((args->>'cursor')::int, 0);
END $$;

-- As for app.page(), `entries` has one more than the limit if another page follows.
CREATE FUNCTION app.counted_page(entries json[], args jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object('data', entries[1:app.page_limit(args)], 'event_id', app.last_event_id(),
  'next_cursor', CASE WHEN cardinality(entries) > app.page_limit(args)
                      THEN (app.page_offset(args) + app.page_limit(args))::text END);

CREATE FUNCTION app.item_page(entries json[], args jsonb) RETURNS json
LANGUAGE sql STABLE
RETURN json_build_object('data', entries[1:app.page_limit(args)], 'event_id', app.last_event_id(),
                         'next_cursor', app.page(entries, args)->'next_cursor');

CREATE FUNCTION app.cursor_item(target sessions, args jsonb) RETURNS items
LANGUAGE plpgsql STABLE AS $$
DECLARE
  edge items;
BEGIN
  SELECT * INTO edge FROM items WHERE id = (args->>'cursor')::uuid AND session_id = target.id;
  IF args ? 'cursor' AND NOT FOUND THEN
    PERFORM app.fail('not_found', 'The session has no such item');
  END IF;
  RETURN edge;
END $$;

-- Planned at each call, so that every filter gets its partial index.
CREATE FUNCTION api.call_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_custom_plan AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
  edge items := app.cursor_item(target, args);
  only_agents boolean := args @> '{"only": "agents"}';
  only_background boolean := args @> '{"only": "background"}';
  only_running boolean := args @> '{"running": true}';
BEGIN
  RETURN app.item_page(ARRAY(
    SELECT app.item_json(i) FROM items i
    WHERE session_id = target.id AND kind = 'tool'
      AND (NOT only_agents OR data ? 'agent_id')
      AND (NOT only_background OR data @> '{"background": true}' AND NOT data ? 'agent_id')
      AND (NOT only_running OR data->>'status' = 'running')
      AND (edge.id IS NULL OR (at, position, id) < (edge.at, edge.position, edge.id))
    ORDER BY at DESC, position DESC, id DESC LIMIT app.page_limit(args) + 1), args);
END $$;

CREATE FUNCTION app.path_resolve(folder text, home text, path text) RETURNS text
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  whole text := CASE WHEN path LIKE '/%' THEN path
                     WHEN path LIKE '~/%' THEN home || substr(path, 2)
                     ELSE folder || '/' || path END;
  parts text[] := '{}';
  part text;
BEGIN
  FOREACH part IN ARRAY coalesce(string_to_array(whole, '/'), '{}') LOOP
    IF part = '..' THEN
      parts := parts[:cardinality(parts) - 1];
    ELSIF part NOT IN ('', '.') THEN
      parts := parts || part;
    END IF;
  END LOOP;
  RETURN '/' || array_to_string(parts, '/');
END $$;

-- What a command plainly writes by `>` or tee, and its other words that may name a file. Anything
-- that the shell would expand is left out.
CREATE FUNCTION app.command_paths(command text) RETURNS TABLE (action text, path text)
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  heredoc_end text;
  after_cd boolean := false;
  line text;
  word text;
  before text;
  in_tee boolean;
BEGIN
  FOREACH line IN ARRAY string_to_array(command, E'\n') LOOP
    IF heredoc_end IS NOT NULL THEN
      heredoc_end := nullif(heredoc_end, trim(line, E' \t'));
      CONTINUE;
    END IF;
    heredoc_end := substring(line FROM '(?<!<)<<-? *["'']?(\w+)');
    before := ';';
    in_tee := false;
    FOR word IN
      SELECT (regexp_matches(line, $re$(?:\\.|[^\s;|&<>()"']|"[^"]*"|'[^']*')+|>[>&]?|.$re$, 'g'))[1]
    LOOP
      -- A quote that goes on in the next line holds another language's text.
      IF word IN ('"', '''') THEN
        RETURN;
      END IF;
      EXIT WHEN word LIKE '#%' OR word = '[[' OR word = '(' AND before = '(';
      CONTINUE WHEN trim(word, E' \t') = '';
      action := CASE WHEN before IN ('>', '>>') OR in_tee THEN 'written'
                     -- A program's bare name is looked for on the PATH, not in the folder.
                     WHEN before NOT IN (';', '|', '&', '(') OR word LIKE '%/%' THEN 'named' END;
      path := translate(regexp_replace(word, '^--[\w-]+=', ''), '"''', '');
      IF action IS NOT NULL AND path !~ '^(-|/dev/|\d$)|[$`*?\\;|&<>()]'
         AND (NOT after_cd OR path ~ '^~?/') THEN
        RETURN NEXT;
      END IF;
      after_cd := after_cd OR word IN ('cd', 'pushd');
      in_tee := word = 'tee' AND before IN (';', '|', '&') OR in_tee AND word !~ '^[;|&<>()]';
      before := word;
    END LOOP;
  END LOOP;
END $$;

CREATE FUNCTION app.claude_item_files(item items) RETURNS TABLE (action text, path text)
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  input jsonb := app.item_whole_data(item)->'input';
  tool text := item.data->>'tool';
BEGIN
  IF item.kind = 'prompt' THEN
    RETURN QUERY
      SELECT 'shared', coalesce(found_in[1], found_in[2])
      FROM regexp_matches(item.text, '(?:^|\s)@(?:"([^"\n]+)"|([^\s"#]*[./][^\s"#]*\w))', 'g') found_in;
  ELSIF tool = 'Bash' THEN
    RETURN QUERY
      SELECT max(c.action), c.path
      FROM app.command_paths(left(input->>'command', 20000)) WITH ORDINALITY c (action, path, nth)
      GROUP BY c.path ORDER BY max(c.action) = 'named', min(c.nth);
  ELSIF tool IN ('Grep', 'Glob') THEN
    RETURN QUERY SELECT 'searched', coalesce(input->>'path', '.');
  ELSE
    RETURN QUERY
      SELECT CASE tool WHEN 'Read' THEN 'read' WHEN 'Write' THEN 'written' ELSE 'edited' END,
             coalesce(input->>'file_path', input->>'notebook_path');
  END IF;
END $$;

-- Kept as items arrive, since reading every call's input takes too long in a long session.
CREATE FUNCTION app.item_files_note() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  INSERT INTO item_files (item_id, session_id, shown_id, action, path, at)
  SELECT NEW.id, s.id, coalesce(NEW.parent_id, NEW.id), f.action,
         app.path_resolve(s.folder, a.home, f.path), clock_timestamp()
  FROM app.claude_item_files(NEW) f, sessions s
  LEFT JOIN accounts a ON a.user_id = s.owner_id AND a.host_id = s.host_id
  WHERE s.id = NEW.session_id AND octet_length(f.path) BETWEEN 1 AND 4096
    AND NOT EXISTS (SELECT FROM item_files WHERE item_id = NEW.id)
  LIMIT 100;
  RETURN NULL;
END $$;

CREATE TRIGGER files_note AFTER INSERT OR UPDATE OF data ON items FOR EACH ROW
  WHEN (NEW.kind = 'prompt' AND NEW.parent_id IS NULL AND NEW.text LIKE '%@%'
        OR NEW.kind = 'tool' AND NEW.data->>'status' = 'done'
           AND NEW.data->>'tool' IN ('Read', 'Write', 'Edit', 'NotebookEdit', 'Grep', 'Glob', 'Bash'))
  EXECUTE FUNCTION app.item_files_note();

-- Most are mere words. The limits keep the list within one call to the host.
CREATE FUNCTION app.session_named_paths(target sessions) RETURNS text[]
LANGUAGE sql STABLE SECURITY DEFINER
RETURN ARRAY(
  SELECT path FROM item_files
  WHERE session_id = target.id AND action = 'named' AND octet_length(path) <= 500
  GROUP BY path ORDER BY max(at) DESC LIMIT 1000);

CREATE FUNCTION api.named_paths(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
BEGIN
  RETURN json_build_object('host_id', target.host_id, 'user_id', target.owner_id,
                           'paths', app.session_named_paths(target));
END $$;

-- `on_disk` has those of the named paths that the host found.
CREATE FUNCTION app.session_files(target sessions, args jsonb) RETURNS json[]
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
BEGIN
  RETURN ARRAY(
    SELECT json_build_object('path', path, 'item_id', latest, 'actions', actions)
    FROM (
      SELECT path, array_agg(action ORDER BY action) AS actions, max(at) AS at,
             bool_or(action = 'shared') AS is_shared
      FROM (SELECT path, action, max(at) AS at FROM item_files WHERE session_id = target.id
              AND (action <> 'named' OR path IN (SELECT jsonb_array_elements_text(args->'on_disk')))
            GROUP BY path, action) touched
      GROUP BY path ORDER BY is_shared DESC, at DESC, path
      OFFSET app.page_offset(args) LIMIT app.page_limit(args) + 1) page,
    LATERAL (SELECT shown_id AS latest FROM item_files f
             WHERE f.session_id = target.id AND f.at = page.at AND f.path = page.path LIMIT 1) item
    ORDER BY is_shared DESC, at DESC, path);
END $$;

CREATE FUNCTION api.touched_file_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
BEGIN
  RETURN app.counted_page(app.session_files(target, args), args);
END $$;

-- Claude keeps its list with TaskCreate and TaskUpdate, or else rewrites it whole with TodoWrite.
-- A clear starts a new one.
CREATE FUNCTION app.claude_tasks(target sessions)
RETURNS TABLE (place bigint, id text, subject text, status text, owner text, item_id uuid)
LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
  WITH calls AS (
    SELECT row_number() OVER (ORDER BY at, position) AS n, data->>'tool' AS tool,
           coalesce(whole->'input', data->'input') AS input, coalesce(parent_id, id) AS shown_id,
           coalesce(data->'input'->>'taskId', substring(data->>'output' FROM '#(\w+)')) AS task
    FROM items
    WHERE session_id = target.id AND kind = 'tool'
      AND data->>'tool' IN ('TaskCreate', 'TaskUpdate', 'TodoWrite') AND data->>'status' = 'done'
      AND (parent_id IS NULL OR data->>'tool' <> 'TodoWrite')
      AND at >= coalesce((SELECT max(at) FROM items WHERE session_id = target.id
                          AND kind = 'notice' AND data->>'topic' = 'cleared'), '-infinity')
  ), last_call AS (
    SELECT * FROM calls ORDER BY n DESC LIMIT 1
  )
  SELECT min(n), task,
    (array_agg(input->>'subject' ORDER BY n DESC) FILTER (WHERE input ? 'subject'))[1],
    coalesce((array_agg(input->>'status' ORDER BY n DESC) FILTER (WHERE input ? 'status'))[1],
             'pending'),
    (array_agg(input->>'owner' ORDER BY n DESC) FILTER (WHERE input ? 'owner'))[1],
    (array_agg(shown_id ORDER BY n DESC))[1]
  FROM calls WHERE tool <> 'TodoWrite' AND (SELECT tool FROM last_call) <> 'TodoWrite'
  GROUP BY task HAVING bool_or(tool = 'TaskCreate')
  UNION ALL
  SELECT nth, nth::text, todo->>'content', todo->>'status', NULL, shown_id
  FROM last_call, jsonb_path_query(input, '$.todos[*]') WITH ORDINALITY AS listed (todo, nth);
END;

CREATE FUNCTION api.task_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
BEGIN
  RETURN (
    WITH tasks AS (
      SELECT * FROM app.claude_tasks(target)
      WHERE status IN ('pending', 'in_progress', 'completed') AND subject IS NOT NULL
    )
    SELECT app.counted_page(ARRAY(
        SELECT (to_jsonb(t) - 'place')::json FROM tasks t ORDER BY status = 'completed', place
        OFFSET app.page_offset(args) LIMIT app.page_limit(args) + 1), args)
      || jsonb_build_object('total', count(*),
                            'completed', count(*) FILTER (WHERE status = 'completed'))
    FROM tasks);
END $$;
