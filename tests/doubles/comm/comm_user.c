/* A program on the public API. It creates a communicator for each `create`, with the options that
 * the NAME=VALUE words before it give; any other NAME is a fact. */
#include <commguard/comm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    commguard_comm_options options;
    int members[16];
} request;

/* As a framework's key-value store would. */
static int broadcast_by_file(void *context, void *bytes, size_t size)
{
    bool first = ((const commguard_comm_options *)context)->rank == 0;
    FILE *file;
    while (!(file = fopen(first ? "id~" : "id", first ? "w" : "r")))
        usleep(1000);
    size_t moved = first ? fwrite(bytes, 1, size, file) : fread(bytes, 1, size, file);
    return fclose(file) != 0 || moved != size || (first && rename("id~", "id") != 0);
}

static void read_word(commguard_session *session, request *wanted, const char *name, char *value)
{
    commguard_comm_options *options = &wanted->options;
    int number = (int)strtol(value, NULL, 10);
    if (strcmp(name, "backend") == 0) {
        options->backend = value;
    } else if (strcmp(name, "role") == 0) {
        options->role = (commguard_role)number;
    } else if (strcmp(name, "graphs") == 0) {
        options->graphs = number;
    } else if (strcmp(name, "allocated") == 0) {
        options->allocated = number;
    } else if (strcmp(name, "index") == 0) {
        options->device = number;
    } else if (strcmp(name, "size") == 0) {
        options->size = number;
    } else if (strcmp(name, "rank") == 0) {
        options->rank = number;
        options->broadcast = broadcast_by_file;
        options->context = options;
    } else if (strcmp(name, "members") == 0) {
        options->members = wanted->members;
        for (options->size = 0; *value; value += *value == ',')
            wanted->members[options->size++] = (int)strtol(value, &value, 10);
    } else if (commguard_set(session, name, value) != COMMGUARD_OK) {
        abort();
    }
}

static bool create(commguard_session *session, const commguard_comm_options *options)
{
    commguard_comm *comm = NULL;
    if (commguard_comm_create(session, options, &comm) != COMMGUARD_OK) {
        printf("refused: %s\n", commguard_error(session));
        return false;
    }
    printf("%s %d/%d%s\n", commguard_comm_backend(comm), commguard_comm_rank(comm),
           commguard_comm_size(comm), commguard_comm_native(comm) ? "" : " without a handle");
    commguard_comm_destroy(comm);
    return true;
}

int main(int argc, char **argv)
{
    commguard_session *session = commguard_new();
    request wanted = {COMMGUARD_COMM_OPTIONS, {0}};
    bool created = true;
    for (int i = 1; created && i < argc; i++) {
        char *equals = strchr(argv[i], '=');
        if (equals) {
            *equals = '\0';
            read_word(session, &wanted, argv[i], equals + 1);
        } else {
            created = create(session, &wanted.options);
        }
    }
    commguard_free(session);
    return created ? 0 : 1;
}
