#!/bin/bash
# The image's entry point: runs one service of docker-compose.yml, or its health check.
set -euo pipefail

programs=/opt/cterm
secrets=/var/lib/cterm-secrets
sockets=/run/cterm-workers

export CTERM_DATABASE="host=postgres user=cterm dbname=cterm passfile=$secrets/pgpass"
export CTERM_REDIS=redis:6379
export CTERM_REDIS_PASSWORD_FILE=$secrets/redis-password
export CTERM_KEY_FILE=$secrets/key
export CTERM_SESSION_URL=http://nginx:7700

run_secrets() {
    umask 077
    for name in key redis-password database-password; do
        if [[ -s $secrets/$name ]]; then continue; fi
        od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$secrets/new"
        sync "$secrets/new"
        mv "$secrets/new" "$secrets/$name"
    done
    echo "postgres:*:cterm:cterm:$(<"$secrets/database-password")" >"$secrets/new"
    mv "$secrets/new" "$secrets/pgpass"
}

# Made aside, so that an interrupted start leaves no half of a cluster.
make_cluster() {
    local draft=$1.new
    rm -rf "$draft"
    initdb --pgdata "$draft" --username postgres --auth reject --encoding UTF8 --locale C.UTF-8 \
        --no-instructions
    echo 'host cterm cterm all scram-sha-256' >"$draft/pg_hba.conf"
    postgres --single -D "$draft" -c exit_on_error=on postgres >/dev/null <<SQL
CREATE ROLE cterm LOGIN CREATEROLE PASSWORD '$(<"$secrets/database-password")';
CREATE DATABASE cterm OWNER cterm;
SQL
    mv "$draft" "$1"
}

run_postgres() {
    local data=/var/lib/cterm-database/data
    PATH=$(echo /usr/lib/postgresql/*/bin):$PATH
    if [[ ! -d $data ]]; then make_cluster "$data"; fi
    exec postgres -D "$data" --listen_addresses='*' --unix_socket_directories= \
        --log_min_error_statement=panic --log_error_verbosity=terse
}

# The password comes on standard input, to stay out of the process list.
run_redis() {
    exec redis-server - --save '' --appendonly no --dir /tmp \
        --client-output-buffer-limit pubsub 256mb 0 0 \
        <<<"requirepass $(<"$CTERM_REDIS_PASSWORD_FILE")"
}

run_migrate() {
    exec "$programs/cterm" migrate
}

run_worker() {
    CTERM_WORKER_SOCKET=$sockets/$1.sock exec "$programs/libexec/cterm-worker"
}

run_courier() {
    exec "$programs/libexec/cterm-courier"
}

run_nginx() {
    if [[ ! ${CTERM_URL%/} =~ ^https?://[^/]+((/[A-Za-z0-9_~.-]+)*)$ ]]; then
        echo "The URL must look like https://example.com or https://example.com/cterm" >&2
        exit 1
    fi
    local base_path=${BASH_REMATCH[1]} files_max folder
    files_max=$(ulimit -Hn)
    folder=$(mktemp -d)
    sed -e "s|@LISTEN@|7700|; s|@BASE_PATH@|$base_path|g; s|@FILES_MAX@|$files_max|" \
        -e "s|@STATIC@|$programs/share/static|; s|@TEMP@|$folder|" \
        -e "s|@WORKERS@|$(printf 'server unix:%s max_fails=0; ' "$sockets"/{1,2}.sock)|" \
        "$programs/share/nginx/nginx.conf.in" >"$folder/nginx.conf"
    exec nginx -c "$folder/nginx.conf" -e stderr -g "pid $folder/nginx.pid;"
}

# Homes are in a volume and /etc/passwd is not. Without this, a new user could get an old one's uid.
restore_accounts() {
    for home in /home/*/; do
        local name
        name=$(basename "$home")
        if [[ ! -d $home || $name == lost+found ]] || id "$name" &>/dev/null; then continue; fi
        groupadd --gid "$(stat -c %g "$home")" "$name"
        useradd --uid "$(stat -c %u "$home")" --gid "$name" --shell /bin/bash "$name"
    done
}

run_host() {
    restore_accounts
    cat >/var/lib/cterm/cterm.conf <<SETTINGS
[cterm]
parts = keeper conductor
url = $CTERM_URL
local_url = $CTERM_SESSION_URL
database = $CTERM_DATABASE
redis = $CTERM_REDIS
redis_password_file = $CTERM_REDIS_PASSWORD_FILE
key_file = $CTERM_KEY_FILE
service_account = cterm
SETTINGS
    trap '"$programs/cterm" down; exit' TERM INT
    "$programs/cterm" up
    tail --quiet --lines 0 --follow --pid $$ /var/lib/cterm/logs/*.log &
    wait
}

check_postgres() {
    pg_isready --quiet --dbname "$CTERM_DATABASE"
}

check_redis() {
    [[ $(REDISCLI_AUTH=$(<"$CTERM_REDIS_PASSWORD_FILE") redis-cli ping) == PONG ]]
}

check_worker() {
    local reply
    reply=$(REQUEST_METHOD=GET REQUEST_URI=/api/v1/openapi.json HTTP_HOST=localhost \
        cgi-fcgi -bind -connect "$sockets/$1.sock" </dev/null)
    [[ $reply == *'"openapi"'* ]]
}

check_nginx() {
    curl --fail --silent --output /dev/null http://127.0.0.1:7700/api/v1/openapi.json
}

check_host() {
    curl --fail-with-body --silent "$CTERM_SESSION_URL/api/v1/health"
}

case ${1-} in
check-*) "check_${1#check-}" "${@:2}" ;;
*) "run_${1:?Name a service}" "${@:2}" ;;
esac
