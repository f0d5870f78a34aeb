-- Files and folders that prompts attach. The bytes are on the host; these rows are their account.
CREATE POLICY uploads_read ON uploads FOR SELECT
  USING ((SELECT true FROM sessions s WHERE s.id = uploads.session_id));
CREATE POLICY uploads_write ON uploads USING (auth.may(session_id, 'drive'));
CREATE POLICY upload_names_use ON upload_names USING (auth.may(session_id, 'drive'));
CREATE POLICY upload_files_use ON upload_files
  USING ((SELECT auth.may(session_id, 'drive') FROM uploads u WHERE u.id = upload_files.upload_id));

CREATE FUNCTION app.upload_json(u uploads) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object('id', u.id, 'name', u.name, 'path', u.path, 'folder', u.folder);

-- One part of a path, which an agent's @"…" carries unchanged: there " ends it and # names lines.
CREATE FUNCTION app.upload_name(given text, copy int) RETURNS text
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
  stem_bytes_max CONSTANT int := 200;
  spaced text := regexp_replace(normalize(given), '[[:space:]\u00a0\u2007\u202f]+', ' ', 'g');
  safe text := trim(regexp_replace(spaced,
    '[[:cntrl:]"#@/\\\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]', '_', 'g'));
  ending text := coalesce(substring(safe FROM '.(\.[A-Za-z0-9]{1,10})$'), '');
  stem text := left(left(safe, length(safe) - length(ending)), stem_bytes_max);
BEGIN
  WHILE octet_length(stem) > stem_bytes_max LOOP
    stem := left(stem, -1);
  END LOOP;
  RETURN CASE WHEN stem ~ '^\.*$' THEN 'file' ELSE stem END
    || CASE WHEN copy > 1 THEN '-' || copy ELSE '' END || ending;
END $$;

CREATE FUNCTION api.upload_add(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target sessions := app.take_session((args->>'session')::uuid, 'drive');
  home text := api.session_place(args)->>'home';
  copy int := 1;
  free_name text;
  added uploads;
BEGIN
  IF home IS NULL THEN
    PERFORM app.fail('conflict', 'The session''s Unix account is not ready yet');
  END IF;
  LOOP
    free_name := app.upload_name(args->>'name', copy);
    INSERT INTO upload_names VALUES (target.id, free_name) ON CONFLICT DO NOTHING;
    EXIT WHEN FOUND;
    -- Every pasted screenshot has the same name, so the search skips the numbers in use.
    copy := greatest(copy + 1, CASE WHEN copy >= 20
      THEN (SELECT count(*) FROM upload_names WHERE session_id = target.id) END);
  END LOOP;

  INSERT INTO uploads (session_id, name, path, folder)
  VALUES (target.id, free_name,
          format('%s/.cterm/sessions/%s/uploads/%s', home, target.id, free_name),
          coalesce((args->>'folder')::boolean, false))
  RETURNING * INTO added;
  RETURN app.upload_json(added);
END $$;

-- These two skip the row policies, which would run for each row and rule the index out.
CREATE FUNCTION app.upload_is_attached(target uploads) RETURNS boolean
LANGUAGE sql STABLE SECURITY DEFINER
RETURN EXISTS (SELECT FROM prompts WHERE state <> 'cancelled' AND attachments <> '[]'
               AND attachments @> jsonb_build_array(jsonb_build_object('id', target.id)));

CREATE FUNCTION app.upload_totals(target uploads, left_out text, OUT files bigint, OUT bytes numeric)
LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
  SELECT count(*), coalesce(sum(size), 0) FROM upload_files
  WHERE upload_id = target.id AND path <> left_out;
END;

-- An upload that no prompt holds yet, with its session locked.
CREATE FUNCTION app.take_unsent_upload(upload_id uuid) RETURNS uploads
LANGUAGE plpgsql AS $$
DECLARE
  target uploads;
BEGIN
  PERFORM app.take_session(session_id, 'drive') FROM uploads WHERE id = upload_id;
  SELECT * INTO target FROM uploads WHERE id = upload_id;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such upload');
  END IF;
  IF app.upload_is_attached(target) THEN
    PERFORM app.fail('conflict', 'The upload is attached to a prompt, and can no longer change');
  END IF;
  RETURN target;
END $$;

CREATE FUNCTION app.upload_place(target uploads, inner_path text) RETURNS json
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN api.session_place(jsonb_build_object('session', target.session_id))::jsonb
    || jsonb_build_object('path', concat_ws('/', target.path, inner_path));
END $$;

CREATE FUNCTION app.require_inner_path(target uploads, path text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF target.folder <> (path IS NOT NULL) THEN
    PERFORM app.fail('invalid', 'A folder''s upload takes a path, and a file''s takes none', 'path');
  END IF;
  IF EXISTS (SELECT FROM unnest(string_to_array(path, '/')) part
             WHERE part IN ('', '.', '..') OR part ~ '[[:cntrl:]]' OR octet_length(part) > 255) THEN
    PERFORM app.fail('invalid', 'path must be plain names joined by /, inside the folder', 'path');
  END IF;
END $$;

-- Checks a chunk of `length` bytes against the limits, and says where it goes.
CREATE FUNCTION api.upload_chunk_plan(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  mib_max CONSTANT int := 200;
  files_max CONSTANT int := 1000;
  target uploads := app.take_unsent_upload((args->>'upload')::uuid);
  inner_path text := coalesce(args->>'path', '');
  start bigint := coalesce((args->>'offset')::bigint, 0);
  stop bigint := start + (args->>'length')::bigint;
  received bigint := coalesce(
    (SELECT size FROM upload_files WHERE upload_id = target.id AND path = inner_path), 0);
  others record;
BEGIN
  PERFORM app.require_inner_path(target, args->>'path');
  IF start > received THEN
    PERFORM app.fail('conflict', format('Only %s bytes have arrived. Go on from there', received),
                     'offset');
  END IF;
  others := app.upload_totals(target, inner_path);
  IF others.files >= files_max OR others.bytes + stop > mib_max * 1024 * 1024 THEN
    PERFORM app.fail('too_large',
      format('An upload holds at most %s MiB and %s files', mib_max, files_max));
  END IF;
  -- Until the host has written it, the file counts, and cannot be attached.
  INSERT INTO upload_files VALUES (target.id, inner_path, 0, false)
  ON CONFLICT (upload_id, path) DO UPDATE SET complete = false;
  RETURN app.upload_place(target, args->>'path');
END $$;

CREATE FUNCTION api.upload_chunk_note(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  stop bigint := coalesce((args->>'offset')::bigint, 0) + (args->>'length')::bigint;
  is_last boolean := NOT coalesce((args->>'more')::boolean, false);
BEGIN
  UPDATE upload_files
  SET complete = is_last, size = CASE WHEN is_last THEN stop ELSE greatest(size, stop) END
  WHERE upload_id = (args->>'upload')::uuid AND path = coalesce(args->>'path', '');
  RETURN '{}';
END $$;

CREATE FUNCTION api.upload_remove(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target uploads := app.take_unsent_upload((args->>'upload')::uuid);
BEGIN
  DELETE FROM uploads WHERE id = target.id;
  RETURN app.upload_place(target, NULL);
END $$;

-- What a prompt to this locked session keeps of the uploads with these ids.
CREATE FUNCTION app.require_attachments(target sessions, ids jsonb) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
  wanted uuid;
  upload uploads;
  attachments jsonb := '[]';
BEGIN
  FOR wanted IN SELECT jsonb_array_elements_text(ids) LOOP
    PERFORM app.require_session(target.id, 'drive');
    SELECT u.* INTO upload FROM uploads u JOIN sessions s ON s.id = u.session_id
    WHERE u.id = wanted AND s.host_id = target.host_id AND s.owner_id = target.owner_id;
    IF NOT FOUND THEN
      PERFORM app.fail('invalid', format('The session''s account has no upload %s', wanted),
                       'attachments');
    END IF;
    IF (SELECT bool_and(complete) FROM upload_files WHERE upload_id = wanted) IS NOT TRUE THEN
      PERFORM app.fail('conflict', format('%s has not been uploaded to its end', upload.name),
                       'attachments');
    END IF;
    attachments := attachments || app.upload_json(upload);
  END LOOP;
  RETURN attachments;
END $$;
