/* Placeholders for sources that are not written yet. Each goes when its source lands. */
#include "knowledge/platform.h"
#include "knowledge/values/devices.h"
#include "knowledge/variable.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

PENDING cg_hardware cg_hardware_named(const char *text)
{
    return (cg_hardware){0};
}
PENDING cg_visible_devices cg_visible_devices_of(const cg_subject *subject)
{
    return (cg_visible_devices){0};
}
PENDING const cg_library *cg_variable_library(const char *name)
{
    return NULL;
}
PENDING bool cg_variable_is_read(const cg_subject *subject, const char *name)
{
    return false;
}
