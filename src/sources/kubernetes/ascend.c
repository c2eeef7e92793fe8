/* MindCluster's AscendJob, as component/ascend-operator/pkg/controllers/v1/env.go sets it up
 * (Ascend/mind-cluster 22bb3d98): one rank for each NPU that the pods ask for. */
#include "sources/kubernetes/finder.h"

/* By the job's `framework` label. */
static const struct {
    const char *framework;
    const char *ranks, *local_ranks;
    const char *others[5];
} frameworks[] = {
    {"pytorch",
     "WORLD_SIZE",
     "LOCAL_WORLD_SIZE",
     {"MASTER_ADDR", "MASTER_PORT", "RANK", "LOCAL_RANK"}},
    {"mindspore",
     "MS_WORKER_NUM",
     "MS_LOCAL_WORKER",
     {"MS_SCHED_HOST", "MS_SCHED_PORT", "MS_NODE_RANK", "MS_ROLE", "MS_SERVER_NUM"}},
    {"tensorflow",
     "CM_WORKER_SIZE",
     "CM_LOCAL_WORKER",
     {"CM_CHIEF_IP", "CM_CHIEF_PORT", "CM_CHIEF_DEVICE", "CM_RANK", "CM_WORKER_IP"}},
};

void cg_find_ascend_job(const cg_finder *f, const cg_yaml *specs)
{
    const char *label = cg_yaml_text(cg_yaml_find(f->object, "metadata.labels.framework"));
    cg_finder_add_roles(f, specs, "template");
    f->workload->relation = CG_PODS_RANKED;
    cg_finder_count_devices(f);
    cg_numbers devices = f->workload->devices_per_server;
    bool even = devices.count && devices.items[0] * f->workload->servers == f->workload->ranks;
    size_t chosen = 0;
    for (size_t i = 0; i < CG_COUNT(frameworks); i++)
        chosen = cg_equal(label, frameworks[i].framework) ? i : chosen;
    /* The operator multiplies one role's NPUs by the pods, so uneven roles give either count. */
    cg_finder_inject_count(f, frameworks[chosen].ranks, even ? f->workload->ranks : -1);
    cg_finder_inject_count(f, frameworks[chosen].local_ranks, even ? devices.items[0] : -1);
    for (size_t i = 0; i < CG_COUNT(frameworks->others) && frameworks[chosen].others[i]; i++)
        cg_finder_inject(f, frameworks[chosen].others[i], NULL);
    cg_finder_inject(f, "HCCL_LOGIC_SUPERPOD_ID", NULL);
}
