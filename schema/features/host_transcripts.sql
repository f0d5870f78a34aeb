-- Kept transcripts. The bytes that are stored are exactly the bytes that have been read.

CREATE FUNCTION host.conversation_open(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  opened uuid;
  last transcript_chunks;
BEGIN
  INSERT INTO conversations (session_id, key, path)
  VALUES ((args->>'session')::uuid, args->>'key', args->>'path')
  ON CONFLICT (session_id, key) DO UPDATE SET path = excluded.path
  RETURNING id INTO opened;

  SELECT * INTO last FROM transcript_chunks WHERE conversation_id = opened
  ORDER BY start DESC LIMIT 1;
  RETURN json_build_object('id', opened, 'length', coalesce(last.start + length(last.bytes), 0),
    'tail', encode(substr(last.bytes, length(last.bytes) - (args->>'tail_bytes')::int + 1), 'base64'));
END $$;

-- Whatever was stored from `from_byte` on is replaced, since an agent may rewrite its file's end.
CREATE FUNCTION host.transcript_put(conversation uuid, from_byte bigint, content bytea) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM transcript_chunks WHERE conversation_id = conversation AND start >= from_byte;
  UPDATE transcript_chunks SET bytes = substr(bytes, 1, (from_byte - start)::int)
  WHERE conversation_id = conversation AND start + length(bytes) > from_byte
    AND start = (SELECT max(start) FROM transcript_chunks WHERE conversation_id = conversation);
  INSERT INTO transcript_chunks SELECT conversation, from_byte, content WHERE content <> '';
END $$;

-- About a megabyte, from a chunk's start. NULL past the end.
CREATE FUNCTION host.transcript_read(conversation uuid, from_byte bigint) RETURNS bytea
LANGUAGE sql STABLE
RETURN (SELECT string_agg(bytes, '' ORDER BY start) FROM transcript_chunks
        WHERE conversation_id = conversation AND start >= from_byte
          AND start < from_byte + 1048576);

-- Whether a file that has `size` bytes and ends in `tail` is the kept copy, cut short.
CREATE FUNCTION host.transcript_starts_with(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  conversation uuid := args->>'conversation';
  tail bytea := decode(args->>'tail', 'base64');
  size bigint := args->>'size';
  first bigint := (SELECT max(start) FROM transcript_chunks
                   WHERE conversation_id = conversation AND start <= size - length(tail));
BEGIN
  RETURN to_json(size = 0 OR tail = (
    SELECT substr(string_agg(bytes, '' ORDER BY start), (size - length(tail) - first)::int + 1,
                  length(tail))
    FROM transcript_chunks WHERE conversation_id = conversation AND start >= first AND start < size));
END $$;
