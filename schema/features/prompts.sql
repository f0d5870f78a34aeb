-- A link sees the prompts that it sends once they are part of the conversation, not the queue.
CREATE POLICY prompts_read ON prompts FOR SELECT
  USING ((SELECT true FROM sessions s WHERE s.id = prompts.session_id)
         AND (SELECT auth.reach()) = 3);
CREATE POLICY prompts_add ON prompts FOR INSERT
  WITH CHECK (auth.may(session_id, CASE WHEN plain THEN 'prompt' ELSE 'drive' END));
CREATE POLICY prompts_change ON prompts FOR UPDATE USING (auth.may(session_id, 'drive'));

CREATE FUNCTION app.prompt_changed() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM app.emit(NEW.session_id, 'prompt.updated', app.prompt_json(NEW));
  RETURN NULL;
END $$;

CREATE TRIGGER revise BEFORE UPDATE ON prompts FOR EACH ROW EXECUTE FUNCTION app.revise();
CREATE TRIGGER changed AFTER INSERT OR UPDATE ON prompts
  FOR EACH ROW EXECUTE FUNCTION app.prompt_changed();

-- The place behind every other prompt of a locked session.
CREATE FUNCTION app.queue_end(target sessions) RETURNS double precision
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  RETURN coalesce((SELECT floor(max(position)) FROM prompts WHERE session_id = target.id), 0) + 1;
END $$;

CREATE FUNCTION app.require_queue_room(target sessions) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
  waiting_max CONSTANT int := 500;
BEGIN
  IF target.kind = 'shell' THEN
    PERFORM app.fail('conflict', 'A shell takes keys through /input, not prompts');
  END IF;
  IF (SELECT count(*) FROM prompts
      WHERE session_id = target.id AND state IN ('scheduled', 'queued')) >= waiting_max THEN
    PERFORM app.fail('conflict', format('%s prompts already wait for this session', waiting_max));
  END IF;
  IF target.status = 'ended' THEN
    PERFORM app.require_room(target.host_id, target.owner_id);
  END IF;
END $$;

CREATE FUNCTION app.require_prompt_text(text text, attachments jsonb DEFAULT '[]') RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
  IF attachments = '[]' AND text !~ '[^[:space:][:cntrl:]\u00a0\u2007\u202f\ufeff]' THEN
    PERFORM app.fail('invalid', 'A prompt must not be blank', 'text');
  END IF;
  IF attachments <> '[]' AND text LIKE '!%' THEN
    PERFORM app.fail('invalid', 'A shell command takes no attachments', 'attachments');
  END IF;
  RETURN text;
END $$;

-- The one way in for every prompt. `added` brings the author, the content and any send_at.
CREATE FUNCTION app.prompt_queue(target sessions, added prompts) RETURNS prompts
LANGUAGE plpgsql AS $$
BEGIN
  PERFORM app.require_queue_room(target);
  -- Built here and not returned by the insert, since a link may not read it back.
  added.id := gen_random_uuid();
  added.session_id := target.id;
  added.state := CASE WHEN added.send_at > now() THEN 'scheduled' ELSE 'queued' END;
  added.position := app.queue_end(target);
  added.sending := false;
  added.item_id := NULL;
  added.error := NULL;
  added.rev := 1;
  added.created_at := now();

  INSERT INTO prompts VALUES (added.*);
  IF added.state = 'queued' THEN
    PERFORM app.session_start(target);
  END IF;
  RETURN added;
END $$;

CREATE FUNCTION api.prompt_add(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target sessions := app.take_session((args->>'session')::uuid, 'prompt');
  added prompts;
BEGIN
  added.author := auth.name();
  added.author_id := auth.user_id();
  added.attachments := app.require_attachments(target, args->'attachments');
  added.text := app.require_prompt_text(args->>'text', added.attachments);
  added.plain := NOT auth.may(target, 'drive');
  added.send_at := args->>'send_at';
  IF added.plain AND added.send_at > now() THEN
    PERFORM app.fail('forbidden', 'Only someone who may drive the session can schedule a prompt');
  END IF;
  added := app.prompt_queue(target, added);
  RETURN app.prompt_json(added);
END $$;

CREATE FUNCTION api.prompt_list(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'see');
  only_waiting boolean := coalesce((args->>'waiting')::boolean, false);
  edge double precision := (SELECT position FROM prompts WHERE id = (args->>'cursor')::uuid);
BEGIN
  RETURN app.page(ARRAY(
    SELECT app.prompt_json(p) FROM prompts p
    WHERE session_id = target.id AND position > coalesce(edge, '-infinity')
      AND (NOT only_waiting OR state IN ('scheduled', 'queued', 'failed'))
    ORDER BY position LIMIT app.page_limit(args) + 1), args);
END $$;

-- A prompt that the caller may still change, with its session locked.
CREATE FUNCTION app.take_waiting_prompt(prompt_id uuid) RETURNS prompts
LANGUAGE plpgsql AS $$
DECLARE
  seen prompts;
  target prompts;
BEGIN
  SELECT * INTO seen FROM prompts WHERE id = prompt_id;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such prompt');
  END IF;
  PERFORM app.take_session(seen.session_id, 'drive');
  SELECT * INTO target FROM prompts WHERE id = prompt_id;
  IF target.sending OR target.state = 'delivered' THEN
    PERFORM app.fail('conflict', 'The prompt has already been sent');
  END IF;
  IF target.state = 'cancelled' OR target.session_id <> seen.session_id THEN
    PERFORM app.fail('conflict', 'The prompt has been cancelled or moved');
  END IF;
  RETURN target;
END $$;

CREATE FUNCTION api.prompt_cancel(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target prompts := app.take_waiting_prompt((args->>'prompt')::uuid);
BEGIN
  UPDATE prompts SET state = 'cancelled' WHERE id = target.id RETURNING * INTO target;
  PERFORM app.wake(app.lock_session(target.session_id));
  RETURN app.prompt_json(target);
END $$;
