#include "backend/supervisor/parts.h"

#include "backend/supervisor/accounts.h"
#include "backend/supervisor/instance.h"
#include "backend/supervisor/nginx.h"
#include "backend/supervisor/postgres.h"

#include <signal.h>

static Program *redis_program(void)
{
    Program *redis = program_new("redis-server", "--port", "0", "--unixsocket",
                                 part_socket(PART_REDIS), "--unixsocketperm", "700", "--save", "",
                                 "--appendonly", "no", "--dir", instance.run_private,
                                 "--client-output-buffer-limit", "pubsub", "256mb", "0", "0", NULL);
    redis->as_service = true;
    return redis;
}

static Program *own_program(PartId id)
{
    g_autofree char *path =
        g_strdup_printf("%s/libexec/cterm-%s", instance.prefix, PART_NAMES[id].kind);
    Program *program = program_new(path, NULL);
    program->as_service = id != PART_KEEPER;
    program_set(program, "CTERM_REDIS", instance.redis);
    program_set(program, "CTERM_REDIS_PASSWORD_FILE", instance.settings.redis_password_file);
    return program;
}

static Program *keeper_program(void)
{
    Program *keeper = own_program(PART_KEEPER);
    program_set(keeper, "CTERM_HOST_ID", instance.host_id);
    program_set(keeper, "CTERM_RUN", instance.run_private);
    if (instance.is_team) {
        program_set(keeper, "CTERM_SERVICE_ACCOUNT", instance.service_account);
        program_set(keeper, "CTERM_ACCOUNTS_FILE", accounts_path());
    }
    return keeper;
}

static Program *backend_program(PartId id)
{
    Program *program = own_program(id);
    program_set(program, "CTERM_DATABASE", instance.database);
    program_set(program, "CTERM_KEY_FILE", instance.key_file);
    program_set(program, "CTERM_URL", instance.url);
    program_set(program, "CTERM_SESSION_URL", instance.local_url);
    return program;
}

static Program *conductor_program(void)
{
    Program *conductor = backend_program(PART_CONDUCTOR);
    program_set(conductor, "CTERM_HOST_ID", instance.host_id);
    program_set(conductor, "CTERM_MODE", instance.is_team ? "team" : "personal");
    program_set(conductor, "CTERM_RUN", instance.run_private);
    program_set(conductor, "CTERM_HOOK_SOCKET", path_in(instance.run_public, "hook.sock"));
    program_set(conductor, "CTERM_PREFIX", instance.prefix);
    return conductor;
}

static Program *worker_program(PartId id)
{
    Program *worker = backend_program(id);
    program_set(worker, "CTERM_WORKER_SOCKET", part_socket(id));
    return worker;
}

Program *part_program(PartId id, GError **error)
{
    switch (id) {
    case PART_POSTGRES:
        return postgres_program(error);
    case PART_REDIS:
        return redis_program();
    case PART_KEEPER:
        return keeper_program();
    case PART_CONDUCTOR:
        return conductor_program();
    case PART_COURIER:
        return backend_program(id);
    case PART_NGINX:
        return nginx_program(error);
    default:
        return worker_program(id);
    }
}

int part_stop_signal(PartId id)
{
    /* On SIGTERM, PostgreSQL would wait for its clients to leave. */
    return id == PART_POSTGRES ? SIGINT : SIGTERM;
}

const char *part_socket(PartId id)
{
    if (id != PART_REDIS && id != PART_KEEPER && id != PART_WORKER_1 && id != PART_WORKER_2)
        return NULL;
    g_autofree char *name = g_strconcat(PART_NAMES[id].name, ".sock", NULL);
    return path_in(instance.run_private, name);
}
