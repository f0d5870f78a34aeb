-- Rows as the API shows them. replies.json describes the same shapes.

CREATE TYPE app.session_shape AS (
  id uuid, name text, kind text, status text, rev int, folder text, host_id uuid, owner_id uuid,
  project_id uuid, profile_id uuid, model text, effort text, permission_mode text, open_asks int,
  attention text, hold text, activity text, stats jsonb, closing boolean, end_reason text,
  end_message text, created_at timestamptz, started_at timestamptz, active_at timestamptz,
  ended_at timestamptz, pending jsonb, starts int, ended_in_turn boolean, resume_offer text);

-- Named types, because to_json() of a row is much faster than json_build_object().
CREATE FUNCTION app.session_json(s sessions) RETURNS json
LANGUAGE sql STABLE
RETURN to_json(ROW(
  s.id, s.name, s.kind, s.status, s.rev, s.folder, s.host_id, s.owner_id,
  s.project_id, s.profile_id, s.model, s.effort, s.permission_mode, s.open_asks,
  s.attention, s.hold, s.activity, s.stats, s.closing AND NOT s.reopen, s.end_reason,
  s.end_message, s.created_at, s.started_at, s.active_at,
  s.ended_at, s.pending, s.starts, s.ended_in_turn, s.resume_offer)::app.session_shape);

CREATE FUNCTION app.session_status_json(s sessions) RETURNS json
LANGUAGE sql STABLE
RETURN json_build_object('id', s.id, 'name', s.name, 'kind', s.kind, 'status', s.status,
                         'rev', s.rev);

-- What this caller gets.
CREATE FUNCTION app.session_reply(s sessions) RETURNS json
LANGUAGE sql STABLE
RETURN CASE WHEN auth.kind() = 'link'
  THEN (app.session_status_json(s)::jsonb
        || jsonb_build_object('rights', auth.setting('cterm.rights')::text[]))::json
  ELSE ('{"can_drive":' || auth.may(s, 'drive') || ','
        || substr(app.session_json(s)::text, 2))::json END;

CREATE TYPE app.item_shape AS (
  id uuid, session_id uuid, parent_id uuid, turn int, position bigint, rev int, at timestamptz,
  kind text, text text, data jsonb);

CREATE FUNCTION app.item_json(i items) RETURNS json
LANGUAGE sql STABLE
RETURN to_json(ROW(
  i.id, i.session_id, i.parent_id, i.turn, i.position, i.rev, i.at, i.kind, i.text,
  CASE WHEN i.whole IS NULL THEN i.data ELSE i.data || '{"trimmed": true}' END)::app.item_shape);

CREATE FUNCTION app.item_whole_data(i items) RETURNS jsonb
LANGUAGE sql IMMUTABLE RETURN i.data || coalesce(i.whole, '{}');

CREATE FUNCTION app.prompt_json(p prompts) RETURNS json
LANGUAGE sql STABLE
RETURN json_build_object('id', p.id, 'session_id', p.session_id, 'author', p.author,
  'text', p.text, 'state', p.state, 'sending', p.sending, 'position', p.position, 'rev', p.rev,
  'send_at', p.send_at, 'created_at', p.created_at, 'delivered_at', p.delivered_at,
  'item_id', p.item_id, 'error', p.error, 'attachments', p.attachments);

-- Counts a row's changes, and skips an update that changes nothing, so that it has no event.
CREATE FUNCTION app.revise() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
  IF NEW IS NOT DISTINCT FROM OLD THEN
    RETURN NULL;
  END IF;
  NEW.rev := OLD.rev + 1;
  RETURN NEW;
END $$;
