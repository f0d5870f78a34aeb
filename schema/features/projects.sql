CREATE POLICY projects_read ON projects FOR SELECT
  USING (owner_id = (SELECT auth.user_id()) OR id IN (SELECT auth.project_ids()));
CREATE POLICY projects_add ON projects FOR INSERT WITH CHECK (owner_id = auth.user_id());

CREATE POLICY project_members_read ON project_members FOR SELECT
  USING (project_id IN (SELECT auth.project_ids()));
CREATE POLICY project_members_manage ON project_members
  USING (project_id IN (SELECT id FROM projects WHERE owner_id = auth.user_id()));

CREATE FUNCTION app.project_json(project projects) RETURNS json
LANGUAGE sql STABLE
RETURN json_build_object('id', project.id, 'name', project.name, 'folder', project.folder,
  'host_id', project.host_id, 'owner_id', project.owner_id,
  'members', ARRAY(SELECT user_id FROM project_members WHERE project_id = project.id ORDER BY 1));

CREATE FUNCTION app.require_own_project(project_id uuid) RETURNS projects
LANGUAGE plpgsql STABLE AS $$
DECLARE
  target projects;
BEGIN
  SELECT * INTO target FROM projects WHERE id = project_id;
  IF NOT FOUND THEN
    PERFORM app.fail('not_found', 'There is no such project');
  END IF;
  IF target.owner_id IS DISTINCT FROM auth.user_id() THEN
    PERFORM app.fail('forbidden', 'Only the project''s owner may do this');
  END IF;
  RETURN target;
END $$;

CREATE FUNCTION api.project_add(args jsonb) RETURNS json
LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO projects (host_id, owner_id, name, folder)
  VALUES ((args->>'host_id')::uuid, auth.user_id(), args->>'name', args->>'folder')
  RETURNING app.project_json(projects);
END;

CREATE FUNCTION api.project_list(args jsonb) RETURNS json
LANGUAGE sql STABLE
RETURN app.page(ARRAY(
  SELECT app.project_json(p) FROM projects p WHERE app.after_cursor(id, args)
  ORDER BY id LIMIT app.page_limit(args) + 1), args);

CREATE FUNCTION api.member_add(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target projects := app.require_own_project((args->>'project')::uuid);
  member uuid := args->>'user';
BEGIN
  IF NOT EXISTS (SELECT FROM users WHERE id = member) THEN
    PERFORM app.fail('not_found', 'There is no such user');
  END IF;
  IF EXISTS (SELECT FROM accounts WHERE host_id = target.host_id
             AND starts_with(home || '/', rtrim(target.folder, '/') || '/')) THEN
    PERFORM app.fail('invalid', 'A home, or a folder above one, cannot be shared');
  END IF;
  INSERT INTO project_members VALUES (member, target.id) ON CONFLICT DO NOTHING;
  PERFORM app.emit_access_changed(member);
  RETURN NULL;
END $$;

CREATE FUNCTION api.member_remove(args jsonb) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
  target projects := app.require_own_project((args->>'project')::uuid);
  member uuid := args->>'user';
BEGIN
  DELETE FROM project_members WHERE project_id = target.id AND user_id = member;
  IF FOUND THEN
    PERFORM app.emit_access_changed(member);
  END IF;
  RETURN NULL;
END $$;
