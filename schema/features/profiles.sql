CREATE POLICY profiles_own ON profiles USING (owner_id = (SELECT auth.user_id()));

CREATE FUNCTION app.profile_json(profile profiles) RETURNS json
LANGUAGE sql STABLE
RETURN json_build_object('id', profile.id, 'name', profile.name, 'variables', profile.variables,
                         'separate_login', profile.separate_login);

CREATE FUNCTION api.profile_add(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  added profiles;
BEGIN
  INSERT INTO profiles (owner_id, name, variables, sealed_env, separate_login)
  VALUES (auth.user_id(), args->>'name',
          ARRAY(SELECT jsonb_array_elements_text(args->'variables') ORDER BY 1),
          args->>'sealed_env', coalesce((args->>'separate_login')::boolean, false))
  ON CONFLICT DO NOTHING
  RETURNING * INTO added;
  IF NOT FOUND THEN
    PERFORM app.fail('conflict', 'You already have a profile of that name', 'name');
  END IF;
  RETURN app.profile_json(added);
END $$;

CREATE FUNCTION api.profile_list(args jsonb) RETURNS json
LANGUAGE sql STABLE
RETURN app.page(ARRAY(
  SELECT app.profile_json(p) FROM profiles p WHERE app.after_cursor(id, args)
  ORDER BY id LIMIT app.page_limit(args) + 1), args);
