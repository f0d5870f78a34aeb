-- One key lookup under sessions_read; IN and EXISTS are several times slower.
CREATE POLICY items_read ON items FOR SELECT
  USING ((SELECT true FROM sessions s WHERE s.id = items.session_id)
         AND auth.item_reach(kind, parent_id) <= (SELECT auth.reach()));

CREATE FUNCTION app.item_changed() RETURNS trigger
LANGUAGE plpgsql AS $$
DECLARE
  item items := coalesce(NEW, OLD);
  reach int := auth.item_reach(item.kind, item.parent_id);
BEGIN
  IF TG_OP = 'INSERT' THEN
    PERFORM app.emit(item.session_id, 'item.added', app.item_json(item), reach);
  ELSIF TG_OP = 'DELETE' THEN
    PERFORM app.emit(item.session_id, 'item.removed',
                     json_build_object('id', item.id, 'session_id', item.session_id), reach);
  ELSIF (NEW.position, NEW.turn, NEW.at, NEW.data) = (OLD.position, OLD.turn, OLD.at, OLD.data)
        AND NEW.text <> OLD.text AND starts_with(NEW.text, OLD.text) THEN
    PERFORM app.emit(item.session_id, 'item.appended',
      json_build_object('id', item.id, 'session_id', item.session_id, 'rev', item.rev,
                        'text', substr(NEW.text, length(OLD.text) + 1)), reach);
  ELSE
    PERFORM app.emit(item.session_id, 'item.updated', app.item_json(item), reach);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER revise BEFORE UPDATE ON items FOR EACH ROW EXECUTE FUNCTION app.revise();
-- A large batch sets cterm.quiet and emits one items.reset instead.
CREATE TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON items
  FOR EACH ROW WHEN (auth.setting('cterm.quiet') IS NULL) EXECUTE FUNCTION app.item_changed();

CREATE FUNCTION app.require_item(item_id uuid) RETURNS items
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target items;
BEGIN
  SELECT * INTO target FROM items WHERE id = item_id;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such item');
  END IF;
  RETURN target;
END $$;

CREATE FUNCTION api.item_get(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target items := app.require_item((args->>'item')::uuid);
BEGIN
  target.data := app.item_whole_data(target);
  target.whole := NULL;
  RETURN app.item_json(target);
END $$;

-- Up to `wanted` items on one side of a position, nearest first. `parent` picks a subagent's.
CREATE FUNCTION app.items_beside(session uuid, parent uuid, edge bigint, older boolean, wanted int)
RETURNS json[] LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
BEGIN
  IF parent IS NOT NULL THEN
    RETURN ARRAY(
      SELECT app.item_json(i) FROM items i
      WHERE parent_id = parent AND session_id = session
        AND CASE WHEN older THEN position < edge ELSE position > edge END
      ORDER BY abs(position - edge) LIMIT wanted);
  ELSIF older THEN
    RETURN ARRAY(
      SELECT app.item_json(i) FROM items i
      WHERE session_id = session AND parent_id IS NULL AND position < edge
      ORDER BY position DESC LIMIT wanted);
  END IF;
  RETURN ARRAY(
    SELECT app.item_json(i) FROM items i
    WHERE session_id = session AND parent_id IS NULL AND position > edge
    ORDER BY position LIMIT wanted);
END $$;

-- The item and the tool calls whose subagents it belongs to, outermost first.
CREATE FUNCTION app.item_ancestry(item_id uuid) RETURNS SETOF items
LANGUAGE plpgsql STABLE ROWS 2 AS $$
DECLARE
  item items := app.require_item(item_id);
BEGIN
  IF item.parent_id IS NOT NULL THEN
    RETURN QUERY SELECT * FROM app.item_ancestry(item.parent_id);
  END IF;
  RETURN NEXT item;
END $$;

-- How much of a page lies after its anchor.
CREATE FUNCTION app.newer_count(args jsonb) RETURNS int
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN args ? 'after' THEN app.page_limit(args)
            WHEN args ? 'around' THEN (app.page_limit(args) + 1) / 2 ELSE 0 END;

CREATE FUNCTION app.reversed(entries json[]) RETURNS json[]
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN ARRAY(SELECT entry FROM unnest(entries) WITH ORDINALITY AS o (entry, n) ORDER BY n DESC);
END $$;

CREATE FUNCTION api.item_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
  parent uuid := args->>'parent_id';
  anchor_id uuid := coalesce(args->>'before', args->>'cursor', args->>'after', args->>'around');
  edge bigint := 9007199254740991;
  newer_count int := app.newer_count(args);
  older_count int := app.page_limit(args) - newer_count;
  older json[];
  newer json[];
  page json[];
  path uuid[] := '{}';
BEGIN
  IF num_nonnulls(args->'before', args->'cursor', args->'after', args->'around') > 1 THEN
    PERFORM app.fail('invalid', 'Give only one of before, cursor, after and around');
  END IF;
  IF anchor_id IS NOT NULL THEN
    SELECT position INTO edge FROM items WHERE id = anchor_id AND session_id = target.id;
    IF NOT FOUND THEN
      PERFORM app.fail('not_found', 'The session has no such item');
    END IF;
  END IF;
  -- A subagent's item stands where its tool call does.
  IF args ? 'around' THEN
    SELECT array_agg(id), coalesce(min(position) FILTER (WHERE parent_id IS NOT DISTINCT FROM parent),
                                   edge)
    INTO path, edge FROM app.item_ancestry(anchor_id);
  END IF;

  -- The anchor goes to the side that it belongs to; one extra on each side shows if more follow.
  edge := edge + (args ? 'after')::int;
  older := app.items_beside(target.id, parent, edge, true, older_count + 1);
  newer := app.items_beside(target.id, parent, edge - 1, false, newer_count + 1);
  page := app.reversed(older[1:older_count]) || newer[1:newer_count];

  RETURN json_build_object('data', page,
    'next_cursor', CASE WHEN cardinality(older) > older_count THEN page[1]->'id' END,
    'has_newer', cardinality(newer) > newer_count, 'path', path,
    'event_id', app.last_event_id());
END $$;
