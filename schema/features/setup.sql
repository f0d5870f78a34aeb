-- What Setup and Memory need to know before they ask the session's bridge.

CREATE FUNCTION app.agent_setup(target sessions) RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER
RETURN coalesce((SELECT state->'setup' FROM session_states WHERE session_id = target.id), '{}')
  || jsonb_build_object('command', coalesce(
       (SELECT argv FROM session_commands WHERE session_id = target.id), '[]'));

-- A profile's variables are only named: their values stay sealed.
CREATE FUNCTION api.setup_place(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target sessions := app.require_session((args->>'session')::uuid, 'drive');
BEGIN
  IF target.kind = 'shell' THEN
    PERFORM app.fail('conflict', 'A shell has no agent, and so no setup or memory');
  END IF;
  IF app.agent_config_folder(target) IS NULL THEN
    PERFORM app.fail('conflict', 'The agent has not started yet');
  END IF;
  RETURN app.agent_setup(target) || jsonb_build_object(
    'host_id', target.host_id, 'user_id', target.owner_id, 'folder', target.folder,
    'config', app.agent_config_folder(target),
    'account', (SELECT name FROM accounts
                WHERE user_id = target.owner_id AND host_id = target.host_id),
    'profile', (SELECT app.profile_json(p) FROM profiles p WHERE id = target.profile_id));
END $$;
