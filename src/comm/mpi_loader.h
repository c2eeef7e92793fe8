/* Finding the MPI module that suits this process's launcher, and starting MPI through it. */
#ifndef CG_COMM_MPI_LOADER_H
#define CG_COMM_MPI_LOADER_H

#include <limits.h>

#include "comm/backend.h"

/* The state of a link to the MPI back end. */
typedef struct {
    const cg_mpi_module *module;
    cg_mpi_world world;
} cg_mpi;

/* Whether a launcher has offered this process the means to start MPI. */
bool cg_mpi_launched(void);

/* Gives the link a cg_mpi with its module. */
bool cg_mpi_load(cg_link *link);

/* Starts MPI, and waits for every rank as MPI_Init does. `expected` is the world's size by the
 * launcher's variables, or -1. */
bool cg_mpi_start(cg_link *link, int expected);

bool cg_mpi_succeeded(cg_link *link, int code, const char *doing);

/* The module in a file. */
const cg_mpi_module *cg_mpi_open(cg_link *link, const char *path);

/* Where `build-mpi` leaves modules. False where the user has no home. */
bool cg_mpi_user_folder(char path[PATH_MAX]);

#endif
