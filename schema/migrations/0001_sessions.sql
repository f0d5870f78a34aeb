CREATE TABLE hosts (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  mode text NOT NULL CHECK (mode IN ('team', 'personal')),
  started_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE users (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  name text NOT NULL UNIQUE,
  admin boolean NOT NULL,
  first_admin boolean NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);

-- Apart from users, so that no policy ever shows a hash.
CREATE TABLE passwords (
  user_id uuid PRIMARY KEY REFERENCES users ON DELETE CASCADE,
  hash text NOT NULL
);

CREATE TABLE setup_links (
  secret_hash text PRIMARY KEY,
  expires_at timestamptz NOT NULL
);

CREATE TABLE sign_in_attempts (
  name text NOT NULL,
  address text NOT NULL,
  at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON sign_in_attempts (at);

CREATE TABLE accounts (
  user_id uuid REFERENCES users ON DELETE CASCADE,
  host_id uuid REFERENCES hosts,
  name text NOT NULL,
  uid bigint NOT NULL,
  home text NOT NULL,
  PRIMARY KEY (user_id, host_id)
);

CREATE TABLE profiles (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  owner_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
  name text NOT NULL,
  variables text[] NOT NULL,
  sealed_env text NOT NULL,
  separate_login boolean NOT NULL,
  UNIQUE (owner_id, name)
);

CREATE TABLE projects (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  host_id uuid NOT NULL REFERENCES hosts,
  owner_id uuid NOT NULL REFERENCES users,
  name text NOT NULL,
  folder text NOT NULL
);
CREATE INDEX ON projects (owner_id);

CREATE TABLE project_members (
  user_id uuid REFERENCES users ON DELETE CASCADE,
  project_id uuid REFERENCES projects ON DELETE CASCADE,
  PRIMARY KEY (user_id, project_id)
);
CREATE INDEX ON project_members (project_id);

CREATE TABLE sessions (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  host_id uuid NOT NULL REFERENCES hosts,
  owner_id uuid NOT NULL REFERENCES users,
  project_id uuid REFERENCES projects,
  profile_id uuid REFERENCES profiles,
  kind text NOT NULL,
  folder text NOT NULL,
  name text NOT NULL,
  named boolean NOT NULL,  -- by a person, so the agent's own titles do not replace it
  model text,
  effort text,
  permission_mode text,
  pending jsonb,  -- new values for those three, which the next start takes
  starts int NOT NULL DEFAULT 1,
  -- Each start gets a new one, so that however requests race there is one process for each.
  pty_id uuid NOT NULL DEFAULT gen_random_uuid(),
  closing boolean NOT NULL DEFAULT false,
  reopen boolean NOT NULL DEFAULT false,  -- start again as soon as it has ended
  status text NOT NULL DEFAULT 'starting'
    CHECK (status IN ('starting', 'working', 'needs_you', 'idle', 'ended')),
  open_asks int NOT NULL DEFAULT 0,
  attention text,
  hold text,
  activity text,
  stats jsonb NOT NULL DEFAULT '{}',
  end_reason text,
  end_message text,
  ended_in_turn boolean NOT NULL DEFAULT false,
  resume_offer text CHECK (resume_offer IN ('open', 'accepted')),  -- after it was lost
  rev int NOT NULL DEFAULT 1,
  created_at timestamptz NOT NULL DEFAULT now(),
  started_at timestamptz NOT NULL DEFAULT now(),
  active_at timestamptz NOT NULL DEFAULT now(),
  ended_at timestamptz
) WITH (fillfactor = 80);
CREATE INDEX ON sessions (started_at, id);
CREATE INDEX ON sessions (owner_id, started_at, id);
CREATE INDEX ON sessions (project_id, started_at, id);
CREATE INDEX ON sessions (host_id, owner_id) WHERE ended_at IS NULL;
CREATE INDEX ON sessions (resume_offer) WHERE resume_offer IS NOT NULL;

-- The command line of the latest start. It holds no secret, since any account can list processes.
CREATE TABLE session_commands (
  session_id uuid PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  argv jsonb NOT NULL
);

-- The position of the last item before each resume.
CREATE TABLE session_resumes (
  session_id uuid REFERENCES sessions ON DELETE CASCADE,
  position bigint,
  PRIMARY KEY (session_id, position)
);

-- What a conductor needs to take a session up where the last one left it.
CREATE TABLE session_states (
  session_id uuid PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  state jsonb NOT NULL
) WITH (fillfactor = 50);

-- Sessions whose conductor has something to do.
CREATE TABLE host_work (
  session_id uuid PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  host_id uuid NOT NULL
);

CREATE TABLE credentials (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  secret_hash text NOT NULL UNIQUE,
  kind text NOT NULL CHECK (kind IN ('user', 'token', 'link', 'session')),
  user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,  -- whose it is, or who issued it
  session_id uuid REFERENCES sessions ON DELETE CASCADE,
  name text,
  rights text[] NOT NULL DEFAULT '{}',  -- what a link may do besides watching
  created_at timestamptz NOT NULL DEFAULT now(),
  used_at timestamptz,
  expires_at timestamptz,
  CHECK ((session_id IS NOT NULL) = (kind IN ('link', 'session')))
);
CREATE INDEX ON credentials (user_id);
CREATE INDEX ON credentials (session_id);

-- One for each transcript file: a session gets another with each clear and each subagent.
CREATE TABLE conversations (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
  key text NOT NULL,  -- the agent's own id for it
  path text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (session_id, key)
);

-- The transcript's own bytes, since agents delete their files after a month.
CREATE TABLE transcript_chunks (
  conversation_id uuid REFERENCES conversations ON DELETE CASCADE,
  start bigint,
  bytes bytea COMPRESSION lz4 NOT NULL,  -- the default method would hold every save up
  PRIMARY KEY (conversation_id, start)
);

CREATE TABLE items (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
  parent_id uuid REFERENCES items ON DELETE CASCADE,
  key text NOT NULL,  -- what the agent's adapter calls it
  kind text NOT NULL
    CHECK (kind IN ('prompt', 'answer', 'thinking', 'tool', 'ask', 'turn_end', 'notice')),
  turn int NOT NULL,
  position bigint NOT NULL,
  text text NOT NULL,
  data jsonb COMPRESSION lz4 NOT NULL,
  whole jsonb COMPRESSION lz4,  -- the keys of data that were cut, at full length
  rev int NOT NULL DEFAULT 1,
  at timestamptz NOT NULL,
  UNIQUE (session_id, key)
);
CREATE INDEX ON items (session_id, position) WHERE parent_id IS NULL;
CREATE INDEX ON items (parent_id, position) WHERE parent_id IS NOT NULL;

CREATE TABLE item_images (
  item_id uuid REFERENCES items ON DELETE CASCADE,
  index int,
  media text NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (item_id, index)
);

-- The trajectory. A step's details are cut from the kept transcript when someone asks.
CREATE TABLE steps (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
  conversation_id uuid NOT NULL,
  parent_id uuid REFERENCES items ON DELETE CASCADE,  -- for a subagent's, its tool call
  position bigint GENERATED ALWAYS AS IDENTITY,
  key text NOT NULL,
  kind text NOT NULL CHECK (kind IN ('system', 'user', 'context', 'assistant', 'tool')),
  turn int NOT NULL,
  opens_turn boolean NOT NULL,
  label text NOT NULL,
  summary text NOT NULL,
  result text,
  failed boolean NOT NULL,
  item_key text,
  began_ms bigint NOT NULL,
  ended_ms bigint,
  input_tokens bigint,
  output_tokens bigint,
  start bigint NOT NULL,  -- of the line that made it
  spans bigint[] NOT NULL,  -- the start and length of each of its records
  UNIQUE (session_id, key)
);
CREATE INDEX ON steps (session_id, position) WHERE parent_id IS NULL;
CREATE INDEX ON steps (parent_id, position) WHERE parent_id IS NOT NULL;

-- For the Index and History.
CREATE INDEX ON items (session_id, at, position, id) WHERE kind = 'tool';
CREATE INDEX ON items (session_id, at, position, id) WHERE kind = 'tool' AND data ? 'agent_id';
CREATE INDEX ON items (session_id, at, position, id)
  WHERE kind = 'tool' AND data @> '{"background": true}';
CREATE INDEX ON items (session_id, at, position, id)
  WHERE kind = 'tool' AND data->>'status' = 'running';
CREATE INDEX ON items (session_id, at)
  WHERE kind = 'tool' AND data->>'tool' IN ('TaskCreate', 'TaskUpdate', 'TodoWrite');
CREATE INDEX ON items (session_id, at) WHERE kind = 'notice' AND data->>'topic' = 'cleared';
CREATE INDEX ON items (session_id, position) WHERE kind = 'prompt' AND parent_id IS NULL;

-- The files that a prompt named or a successful call touched.
CREATE TABLE item_files (
  item_id uuid NOT NULL REFERENCES items ON DELETE CASCADE,
  session_id uuid NOT NULL,
  shown_id uuid NOT NULL,  -- the item, or for a subagent's call the subagent's
  action text NOT NULL,
  path text COLLATE "C" NOT NULL,
  at timestamptz NOT NULL
);
CREATE INDEX ON item_files (item_id);
CREATE INDEX ON item_files (session_id, at);

CREATE TABLE asks (
  id uuid PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
  kind text NOT NULL CHECK (kind IN ('permission', 'question', 'plan')),
  outcome jsonb,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON asks (session_id);

CREATE TABLE prompts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
  author text NOT NULL,
  author_id uuid REFERENCES users,
  text text NOT NULL,
  attachments jsonb NOT NULL DEFAULT '[]',  -- uploads, as the API shows them
  plain boolean NOT NULL,  -- from someone who may not drive: no commands, no attached files
  state text NOT NULL CHECK (state IN ('scheduled', 'queued', 'delivered', 'failed', 'cancelled')),
  position double precision NOT NULL,
  sending boolean NOT NULL DEFAULT false,
  item_id uuid REFERENCES items ON DELETE SET NULL,
  error text,
  rev int NOT NULL DEFAULT 1,
  send_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now(),
  delivered_at timestamptz
);
CREATE INDEX ON prompts (session_id, position);
CREATE INDEX ON prompts (session_id, position) WHERE state = 'queued';
CREATE INDEX ON prompts (send_at) WHERE state = 'scheduled';
CREATE INDEX ON prompts (item_id);
CREATE INDEX ON prompts USING gin (attachments jsonb_path_ops) WHERE attachments <> '[]';

CREATE TABLE uploads (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
  name text NOT NULL,
  path text NOT NULL,  -- on the session's host
  folder boolean NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (session_id, name)
);

-- Outlives a removed upload, whose files a slow host may delete late.
CREATE TABLE upload_names (
  session_id uuid REFERENCES sessions ON DELETE CASCADE,
  name text,
  PRIMARY KEY (session_id, name)
);

CREATE TABLE upload_files (
  upload_id uuid REFERENCES uploads ON DELETE CASCADE,
  path text,  -- inside a folder; empty for a file
  size bigint NOT NULL,
  complete boolean NOT NULL,
  PRIMARY KEY (upload_id, path)
);

CREATE SEQUENCE event_ids;
CREATE TABLE events (
  id bigint UNIQUE,  -- set at commit, so that ids commit in order
  type text NOT NULL,
  session_id uuid,
  user_id uuid,  -- if set, it is for this user alone
  listed boolean NOT NULL,  -- sent even to streams that did not subscribe to the session
  reach smallint NOT NULL,
  data json NOT NULL,
  at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE idempotent_replies (
  caller uuid,
  key text,
  fingerprint text NOT NULL,
  reply json,
  at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (caller, key)
);
CREATE INDEX ON idempotent_replies (at);
