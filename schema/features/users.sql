CREATE POLICY users_read ON users FOR SELECT USING ((SELECT auth.user_id()) IS NOT NULL);
CREATE POLICY hosts_read ON hosts FOR SELECT USING ((SELECT auth.user_id()) IS NOT NULL);
CREATE POLICY accounts_read ON accounts FOR SELECT USING (user_id = (SELECT auth.user_id()));

CREATE FUNCTION admin.user_add(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  wanted text := lower(trim(args->>'name'));
  is_admin boolean := coalesce((args->>'admin')::boolean, false);
  added users;
BEGIN
  IF wanted !~ '^[a-z][a-z0-9._-]{0,31}$' THEN
    PERFORM app.fail('invalid', 'A name starts with a letter, has at most 32 characters, '
      'and holds only the letters a to z, digits, dots, dashes and underscores', 'name');
  END IF;
  LOCK TABLE users IN SHARE ROW EXCLUSIVE MODE;
  IF EXISTS (SELECT FROM users WHERE name = wanted) THEN
    PERFORM app.fail('conflict', format('There is already a user named %s', wanted), 'name');
  END IF;

  INSERT INTO users (id, name, admin, first_admin)
  VALUES (coalesce((args->>'id')::uuid, gen_random_uuid()), wanted, is_admin,
          is_admin AND NOT EXISTS (SELECT FROM users WHERE admin))
  RETURNING * INTO added;
  INSERT INTO passwords VALUES (added.id, args->>'password_hash');
  DELETE FROM setup_links WHERE is_admin;
  RETURN json_build_object('id', added.id, 'name', added.name, 'first_admin', added.first_admin);
END $$;

-- The host that new sessions and projects go to.
CREATE FUNCTION app.default_host() RETURNS hosts
LANGUAGE plpgsql STABLE AS $$
DECLARE
  newest hosts;
BEGIN
  SELECT * INTO newest FROM hosts ORDER BY started_at DESC LIMIT 1;
  IF NOT FOUND THEN
    PERFORM app.fail('unavailable', 'No host has started yet');
  END IF;
  RETURN newest;
END $$;

-- In personal mode every session runs as whoever started cterm, so only admins get one.
CREATE FUNCTION auth.may_run(person users, host hosts) RETURNS boolean
LANGUAGE sql IMMUTABLE RETURN host.mode = 'team' OR person.admin;

-- The host on which the caller may act as their Unix account.
CREATE FUNCTION api.host_to_use(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  host hosts := app.default_host();
BEGIN
  IF NOT (SELECT auth.may_run(u, host) FROM users u WHERE id = auth.user_id()) THEN
    PERFORM app.fail('forbidden', 'This cterm runs as one Unix account, so only admins start '
      'sessions. Start it as root to give each user an account');
  END IF;
  RETURN json_build_object('host_id', host.id, 'user_id', auth.user_id());
END $$;

CREATE FUNCTION api.me(args jsonb) RETURNS json
LANGUAGE plpgsql STABLE AS $$
DECLARE
  host hosts := app.default_host();
BEGIN
  RETURN (
    SELECT json_build_object('id', u.id, 'name', u.name, 'admin', u.admin, 'home', a.home,
                             'mode', host.mode)
    FROM users u LEFT JOIN accounts a ON a.user_id = u.id AND a.host_id = host.id
    WHERE u.id = auth.user_id());
END $$;

CREATE FUNCTION api.health(args jsonb) RETURNS json
LANGUAGE sql STABLE SECURITY DEFINER
BEGIN ATOMIC
  SELECT json_build_object('host_id', (app.default_host()).id);
END;

-- Whom a call counts against: a link or a session's token counts against who issued it.
CREATE FUNCTION api.issuer(args jsonb) RETURNS json
LANGUAGE sql STABLE RETURN json_build_object('id', auth.issuer_id());
