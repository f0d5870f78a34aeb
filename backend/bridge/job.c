#include "backend/bridge/job.h"

#define THREADS_MAX 8

typedef struct {
    Call *call;
    JobWork work;
    json_t *result;
    GError *error;
} Job;

static gboolean job_finish(void *data)
{
    g_autofree Job *job = data;
    call_finish(job->call, job->result, job->error);
    json_decref(job->result);
    g_clear_error(&job->error);
    return G_SOURCE_REMOVE;
}

static void job_run(void *data, G_GNUC_UNUSED void *pool_data)
{
    Job *job = data;
    job->result = job->work(job->call->args, &job->error);
    g_idle_add_full(G_PRIORITY_DEFAULT, job_finish, job, NULL);
}

json_t *job_start(Call *call, JobWork work)
{
    static GThreadPool *pool;
    if (!pool)
        pool = g_thread_pool_new(job_run, NULL, THREADS_MAX, false, NULL);
    Job job = { call, work };
    g_thread_pool_push(pool, g_memdup2(&job, sizeof job), NULL);
    return CALL_DEFERRED;
}
