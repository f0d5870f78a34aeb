CREATE POLICY item_images_read ON item_images FOR SELECT
  USING ((SELECT true FROM items i WHERE i.id = item_images.item_id) AND (SELECT auth.reach()) = 3);

CREATE FUNCTION api.item_image(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  image item_images;
BEGIN
  SELECT * INTO image FROM item_images
  WHERE item_id = (args->>'item')::uuid AND index = coalesce((args->>'index')::int, 0);
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such image');
  END IF;
  RETURN json_build_object('media', image.media, 'base64', encode(image.bytes, 'base64'));
END $$;

-- Whoever sees a command's card may read all of its output.
CREATE FUNCTION api.item_log(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  item items := app.require_item((args->>'item')::uuid);
  target sessions := app.require_session(item.session_id, 'see');
BEGIN
  IF NOT item.data ? 'log' THEN
    PERFORM app.fail('not_found', 'The item has no output file');
  END IF;
  RETURN json_build_object('host_id', target.host_id, 'user_id', target.owner_id,
                           'path', item.data->'log');
END $$;

CREATE FUNCTION host.image_put(target uuid, op jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  item uuid := (SELECT id FROM items WHERE session_id = target AND key = op->>'key');
  place int := op->>'index';
BEGIN
  INSERT INTO item_images SELECT item, place, op->>'media', decode(op->>'base64', 'base64')
  WHERE item IS NOT NULL
  ON CONFLICT DO NOTHING;
  UPDATE items SET data = data || jsonb_build_object('images', place + 1)
  WHERE id = item AND coalesce((data->>'images')::int, 0) <= place;
END $$;
