-- Functions, and with them every policy and trigger, are dropped and made again on each change.
DROP SCHEMA IF EXISTS admin, api, app, auth, courier, feed, host CASCADE;
CREATE SCHEMA admin;    -- the command line on the server
CREATE SCHEMA api;      -- routes; they run as the caller, under row policies
CREATE SCHEMA app;      -- what the others share
CREATE SCHEMA auth;     -- who the caller is, and what they may do
CREATE SCHEMA courier;
CREATE SCHEMA feed;     -- the workers' event streams
CREATE SCHEMA host;     -- conductors
