/* Platforms (data/platforms.yaml) and device models (data/devices), and finding them by the names
 * that users, schedulers and drivers give them. */
#ifndef CG_KNOWLEDGE_PLATFORM_H
#define CG_KNOWLEDGE_PLATFORM_H

#include "base/text.h"

typedef struct {
    const char *name;        /* the value of the fact `platform` */
    const char *device_name; /* what it tells PyTorch */
    cg_texts words;          /* the vendor's names in a model, gres or constraint */
    cg_texts resources;      /* Kubernetes resource names; shell patterns */
    cg_texts visible;        /* the variables that select devices, the outermost filter first */
    cg_numbers pci_vendors;
    cg_numbers pci_classes;    /* base class and subclass that prove a device with an unlisted id */
    const char *node;          /* /dev/NODE<number> is one device */
    cg_texts control_nodes;    /* in /dev; any one shows that the driver is loaded */
    cg_texts source;
} cg_platform;

typedef struct {
    const char *name;     /* the value of the fact `device` */
    const char *platform; /* a cg_platform's name */
    cg_texts aliases;
    cg_numbers pci;      /* device ids under the platform's vendors */
    int64_t arch;        /* cuda.arch, or 0 */
    const char *product; /* ascend.product, or NULL */
    bool family;         /* it stands for several models that share its PCI ids */
} cg_device;

extern const cg_platform cg_platforms[];
extern const size_t cg_platforms_count;
extern const cg_device cg_devices[];
extern const size_t cg_devices_count;

const cg_platform *cg_platform_find(const char *name);

/* Either may be NULL; a device always comes with its platform. Put device->name as the fact `device`
 * and platform->name as `platform`: cg_platform_imply() adds the rest. */
typedef struct {
    const cg_platform *platform;
    const cg_device *device;
} cg_hardware;

/* By a model name, a Slurm gres type or constraint, or a node label's value, in any case and among
 * other words: "H100", "gpu:a100_80gb:8", "NVIDIA-H100-80GB-HBM3", "Ascend910B3", "mi300x".
 * A bare "gpu" names nothing, and neither does a choice such as "a100|h100". */
cg_hardware cg_hardware_named(const char *text);

/* By a Kubernetes resource name: "nvidia.com/gpu", "huawei.com/Ascend910". The platform is NULL
 * for a resource that is no accelerator. */
cg_hardware cg_hardware_of_resource(const char *resource);

/* The model with a PCI device id, or NULL. */
const cg_device *cg_device_of_pci(const cg_platform *platform, int64_t id);

#endif
