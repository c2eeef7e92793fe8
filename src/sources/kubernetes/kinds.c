/* Where each kind keeps its pod templates, and what its controller tells the pods. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "sources/kubernetes/workload.h"

typedef struct {
    const cg_objects *objects;
    cg_arena *arena;
    const cg_yaml *object;
    cg_workload *workload;
} finder;

static void add_role(const finder *f, const char *name, const cg_yaml *template, int64_t replicas)
{
    const cg_yaml *pod = cg_yaml_get(template, "spec");
    if (pod)
        CG_PUSH(f->arena, &f->workload->roles,
                (cg_pod_role){.name = name, .pod = pod, .replicas = replicas});
}

/* A mapping from role to {replicas, template}, or a list of {name, replicas, template}. */
static void add_roles(const finder *f, const cg_yaml *specs, const char *template_path)
{
    for (size_t i = 0; specs && i < specs->values.count; i++) {
        const cg_yaml *spec = specs->values.items[i], *name = cg_yaml_get(spec, "name");
        name = specs->kind == CG_YAML_MAPPING ? specs->keys.items[i]
               : name                         ? name
                                              : cg_yaml_get(spec, "groupName");
        add_role(f, cg_yaml_text(name), cg_yaml_find(spec, template_path),
                 cg_yaml_count(cg_yaml_get(spec, "replicas"), 1));
    }
}

static void inject(const finder *f, const char *name, const char *value)
{
    CG_PUSH(f->arena, &f->workload->injected, (cg_pair){.name = name, .value = value});
}

static void inject_count(const finder *f, const char *name, int64_t count)
{
    inject(f, name, count > 0 ? cg_format(f->arena, "%" PRId64, count) : NULL);
}

static void inject_rendezvous(const finder *f, int64_t world_size)
{
    inject(f, "MASTER_ADDR", NULL);
    inject(f, "MASTER_PORT", NULL);
    inject(f, "RANK", NULL);
    inject_count(f, "WORLD_SIZE", world_size);
}

static void inject_torchrun(const finder *f, const cg_yaml *per_node)
{
    int64_t count = cg_yaml_count(per_node, -1);
    if (cg_yaml_is_null(per_node) || (per_node->text && CG_ONE_OF(per_node->text, "auto", "gpu")))
        inject(f, "PET_NPROC_PER_NODE", "auto");
    else
        inject_count(f, "PET_NPROC_PER_NODE", count);
    inject_count(f, "PET_NNODES", f->workload->servers);
    inject(f, "PET_NODE_RANK", NULL);
    inject(f, "PET_MASTER_ADDR", NULL);
    inject(f, "PET_MASTER_PORT", NULL);
}

static int64_t product(int64_t a, int64_t b)
{
    return a > 0 && b > 0 && a <= INT32_MAX && b <= INT32_MAX ? a * b : -1;
}

/* The pods that run ranks; -1 where not known. */
static int64_t count_pods(const finder *f)
{
    int64_t total = f->objects->incomplete ? -1 : 0;
    for (size_t i = 0; total >= 0 && i < f->workload->roles.count; i++) {
        const cg_pod_role *role = &f->workload->roles.items[i];
        if (!role->launcher)
            total = role->replicas < 0 ? -1 : total + role->replicas;
    }
    return total;
}

static void count_devices(const finder *f)
{
    enum { MAX_PODS = 65536 };
    cg_workload *workload = f->workload;
    int64_t pods = count_pods(f), total = 0;
    cg_numbers counts = {0};
    for (size_t i = 0; pods > 0 && pods <= MAX_PODS && i < workload->roles.count; i++) {
        int64_t devices = cg_role_devices(&workload->roles.items[i]);
        if (devices < 0)
            return;
        for (int64_t pod = 0; devices > 0 && pod < workload->roles.items[i].replicas; pod++) {
            CG_PUSH(f->arena, &counts, devices);
            total += devices;
        }
    }
    workload->devices_per_server = counts;
    workload->servers = (int64_t)counts.count;
    workload->ranks = total;
}

static void mark_launcher(const finder *f)
{
    for (size_t i = 0; i < f->workload->roles.count; i++) {
        cg_pod_role *role = &f->workload->roles.items[i];
        role->launcher = role->name && f->workload->roles.count > 1 &&
                         (strcasestr(role->name, "launcher") || strcasestr(role->name, "master"));
    }
    f->workload->servers = count_pods(f);
}

static void find_template(const finder *f, const cg_yaml *template)
{
    add_role(f, NULL, template, -1);
}

static void find_job(const finder *f, const cg_yaml *spec)
{
    add_role(f, NULL, cg_yaml_get(spec, "template"), -1);
    inject(f, "JOB_COMPLETION_INDEX", NULL);
}

static void find_job_set(const finder *f, const cg_yaml *jobs)
{
    add_roles(f, jobs, "template.spec.template");
    inject(f, "JOB_COMPLETION_INDEX", NULL);
}

static void find_leader_worker_set(const finder *f, const cg_yaml *group)
{
    int64_t size = cg_yaml_count(cg_yaml_get(group, "size"), 1);
    add_role(f, "leader", cg_yaml_get(group, "leaderTemplate"), 1);
    if (size != 1 || !f->workload->roles.count)
        add_role(f, "worker", cg_yaml_get(group, "workerTemplate"), -1);
    f->workload->relation = CG_PODS_GROUPED;
    f->workload->servers = size;
    inject_count(f, "LWS_GROUP_SIZE", size);
    inject(f, "LWS_LEADER_ADDRESS", NULL);
    inject(f, "LWS_WORKER_INDEX", NULL);
}

/* kubeflow/trainer v1.9, pkg/controller.v1/pytorch/envvar.go. */
static void find_pytorch_job(const finder *f, const cg_yaml *spec)
{
    const cg_yaml *specs = cg_yaml_get(spec, "pytorchReplicaSpecs");
    const cg_yaml *elastic = cg_yaml_get(spec, "elasticPolicy");
    const cg_yaml *per_node = cg_yaml_get(spec, "nprocPerNode");
    add_roles(f, specs ? specs : cg_yaml_get(spec, "replicaSpecs"), "template");
    f->workload->relation = CG_PODS_RANKED;
    f->workload->servers = count_pods(f);
    f->workload->fixed_pods = elastic ? 0 : f->workload->servers;
    inject_torchrun(f, per_node ? per_node : cg_yaml_get(elastic, "nProcPerNode"));
    if (elastic)
        inject(f, "PET_RDZV_ENDPOINT", NULL);
    bool counted = per_node && per_node->text && !CG_ONE_OF(per_node->text, "auto", "gpu", "cpu");
    if (cg_yaml_get(specs, "Master"))
        inject_rendezvous(f,
                          product(f->workload->servers, counted ? cg_yaml_count(per_node, 1) : 1));
}

static void find_mpi_job(const finder *f, const cg_yaml *spec)
{
    add_roles(f, cg_yaml_get(spec, "mpiReplicaSpecs"), "template");
    mark_launcher(f);
    cg_workload *workload = f->workload;
    if (workload->servers > 0 && workload->roles.count > 1 &&
        cg_scalar_of(f->arena, cg_yaml_get(spec, "runLauncherAsWorker")).number)
        workload->servers++;
    workload->ranks =
        product(workload->servers, cg_yaml_count(cg_yaml_get(spec, "slotsPerWorker"), 1));
}

static const cg_yaml *trainer_pod(const cg_yaml *runtime)
{
    cg_yaml_nodes jobs = cg_yaml_items(cg_yaml_find(runtime, "template.spec.replicatedJobs"));
    const cg_yaml *chosen = NULL;
    for (size_t i = 0; i < jobs.count; i++) {
        const cg_yaml *labels = cg_yaml_find(jobs.items[i], "template.metadata.labels");
        const cg_yaml *step = cg_yaml_get(labels, "trainer.kubeflow.org/trainjob-ancestor-step");
        if (cg_equal(cg_yaml_text(step), "trainer") ||
            (!chosen && cg_equal(cg_yaml_text(cg_yaml_get(jobs.items[i], "name")), "node")))
            chosen = jobs.items[i];
    }
    return cg_yaml_find(chosen, "template.spec.template.spec");
}

/* kubeflow/trainer v2, pkg/runtime/framework/plugins/torch/torch.go. */
static void find_train_job(const finder *f, const cg_yaml *spec)
{
    const char *name = cg_yaml_text(cg_yaml_find(spec, "runtimeRef.name"));
    const cg_yaml *runtime = name ? cg_map_get(&f->objects->runtimes, name) : NULL;
    const cg_yaml *trainer = cg_yaml_get(spec, "trainer");
    const cg_yaml *per_node = cg_yaml_get(trainer, "numProcPerNode");
    cg_workload *workload = f->workload;
    CG_PUSH(f->arena, &workload->roles,
            (cg_pod_role){.pod = trainer_pod(runtime), .replicas = -1, .over = trainer});
    workload->relation = CG_PODS_RANKED;
    workload->servers =
        cg_yaml_count(cg_yaml_get(trainer, "numNodes"),
                      runtime ? cg_yaml_count(cg_yaml_find(runtime, "mlPolicy.numNodes"), 1) : -1);
    if (cg_yaml_find(runtime, "mlPolicy.mpi"))
        return;
    workload->fixed_pods = workload->servers;
    inject_torchrun(f,
                    per_node ? per_node : cg_yaml_find(runtime, "mlPolicy.torch.numProcPerNode"));
}

static void find_runtime(const finder *f, const cg_yaml *spec)
{
    const cg_yaml *pod = trainer_pod(spec);
    if (pod)
        CG_PUSH(f->arena, &f->workload->roles, (cg_pod_role){.pod = pod, .replicas = -1});
    inject(f, "PET_NNODES", NULL);
    inject(f, "PET_NPROC_PER_NODE", NULL);
}

/* The svc plugin's VC_TASK_NUM and VC_TASK_HOSTS, for each task. */
static void inject_volcano_hosts(const finder *f)
{
    for (size_t i = 0; i < f->workload->roles.count && i < 64; i++) {
        const cg_pod_role *role = &f->workload->roles.items[i];
        char *name = cg_strdup(f->arena, role->name ? role->name : "");
        for (char *at = name; *at; at++)
            *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
        inject_count(f, cg_format(f->arena, "VC_%s_NUM", name), role->replicas);
        inject(f, cg_format(f->arena, "VC_%s_HOSTS", name), NULL);
    }
}

static void find_volcano_job(const finder *f, const cg_yaml *spec)
{
    const cg_yaml *plugins = cg_yaml_get(spec, "plugins");
    add_roles(f, cg_yaml_get(spec, "tasks"), "template");
    inject(f, "VC_TASK_INDEX", NULL);
    inject(f, "VK_TASK_INDEX", NULL);
    inject_volcano_hosts(f);
    if (cg_yaml_get(plugins, "pytorch")) {
        f->workload->relation = CG_PODS_RANKED;
        f->workload->servers = f->workload->fixed_pods = count_pods(f);
        inject_rendezvous(f, f->workload->servers);
    } else if (cg_yaml_get(cg_yaml_find(f->object, "metadata.labels"), "ring-controller.atlas")) {
        f->workload->relation = CG_PODS_GROUPED;
        count_devices(f);
    } else if (cg_yaml_get(plugins, "mpi") ||
               (cg_yaml_get(plugins, "ssh") && f->workload->roles.count > 1 &&
                cg_role_devices(&f->workload->roles.items[0]) == 0)) {
        mark_launcher(f);
    }
}

/* Ascend/mind-cluster, component/ascend-operator: one rank for each NPU that the pods ask for. */
static void find_ascend_job(const finder *f, const cg_yaml *specs)
{
    add_roles(f, specs, "template");
    f->workload->relation = CG_PODS_RANKED;
    count_devices(f);
    inject_rendezvous(f, f->workload->ranks);
    cg_numbers devices = f->workload->devices_per_server;
    bool even = devices.count && devices.items[0] * f->workload->servers == f->workload->ranks;
    inject_count(f, "LOCAL_WORLD_SIZE", even ? devices.items[0] : -1);
}

static void find_replicas(const finder *f, const cg_yaml *specs)
{
    add_roles(f, specs, "template");
}

static void find_ray_cluster(const finder *f, const cg_yaml *cluster)
{
    add_role(f, "head", cg_yaml_find(cluster, "headGroupSpec.template"), 1);
    add_roles(f, cg_yaml_get(cluster, "workerGroupSpecs"), "template");
    f->workload->own_shm = true;
    f->workload->entrypoint = cg_yaml_find(f->object, "spec.entrypoint");
    f->workload->runtime_env = cg_yaml_find(f->object, "spec.runtimeEnvYAML");
    if (!f->workload->roles.count && f->workload->entrypoint)
        CG_PUSH(f->arena, &f->workload->roles, (cg_pod_role){.replicas = -1});
}

static const struct {
    const char *kind;
    const char *group; /* a part of its apiVersion, where two kinds share a name */
    const char *path;  /* of what `find` is given; NULL for the whole object */
    void (*find)(const finder *f, const cg_yaml *node);
} kinds[] = {
    {"Pod", NULL, NULL, find_template},
    {"PodTemplate", NULL, "template", find_template},
    {"Deployment", NULL, "spec.template", find_template},
    {"DaemonSet", NULL, "spec.template", find_template},
    {"ReplicaSet", NULL, "spec.template", find_template},
    {"StatefulSet", NULL, "spec.template", find_template},
    {"Job", "volcano.sh", "spec", find_volcano_job},
    {"Job", NULL, "spec", find_job},
    {"CronJob", "volcano.sh", "spec.jobTemplate.spec", find_volcano_job},
    {"CronJob", NULL, "spec.jobTemplate.spec", find_job},
    {"JobTemplate", "volcano.sh", "spec", find_volcano_job},
    {"JobSet", NULL, "spec.replicatedJobs", find_job_set},
    {"LeaderWorkerSet", NULL, "spec.leaderWorkerTemplate", find_leader_worker_set},
    {"PyTorchJob", NULL, "spec", find_pytorch_job},
    {"HyperPodPyTorchJob", NULL, "spec", find_pytorch_job},
    {"MPIJob", NULL, "spec", find_mpi_job},
    {"TrainJob", NULL, "spec", find_train_job},
    {"TrainingRuntime", NULL, "spec", find_runtime},
    {"ClusterTrainingRuntime", NULL, "spec", find_runtime},
    {"TFJob", NULL, "spec.tfReplicaSpecs", find_replicas},
    {"JAXJob", NULL, "spec.jaxReplicaSpecs", find_replicas},
    {"PaddleJob", NULL, "spec.paddleReplicaSpecs", find_replicas},
    {"AscendJob", NULL, "spec.replicaSpecs", find_ascend_job},
    {"RayCluster", NULL, "spec", find_ray_cluster},
    {"RayJob", NULL, "spec.rayClusterSpec", find_ray_cluster},
    {"RayService", NULL, "spec.rayClusterConfig", find_ray_cluster},
};

bool cg_workload_of(const cg_objects *objects, const cg_yaml *object, cg_workload *workload)
{
    const cg_yaml *kind = cg_yaml_get(object, "kind");
    const char *version = cg_yaml_text(cg_yaml_get(object, "apiVersion"));
    for (size_t i = 0; i < CG_COUNT(kinds); i++) {
        if (!cg_equal(cg_yaml_text(kind), kinds[i].kind) ||
            (kinds[i].group && !(version && strstr(version, kinds[i].group))))
            continue;
        *workload = (cg_workload){.kind = kinds[i].kind,
                                  .name = cg_yaml_text(cg_yaml_find(object, "metadata.name")),
                                  .where = {.file = kind->where.file, .line = kind->where.line}};
        finder f = {
            .objects = objects, .arena = objects->arena, .object = object, .workload = workload};
        kinds[i].find(&f, kinds[i].path ? cg_yaml_find(object, kinds[i].path) : object);
        return workload->roles.count > 0;
    }
    return false;
}
