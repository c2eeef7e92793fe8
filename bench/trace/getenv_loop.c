/* getenv_loop NAME COUNT: prints the nanoseconds that one getenv() takes, at best of nine rounds.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    long count = strtol(argv[2], NULL, 10);
    const char *volatile name = argv[1];
    const char *volatile value = NULL;
    double best = 1e18;
    for (int round = 0; round < 9; round++) {
        double start = now();
        for (long i = 0; i < count; i++)
            value = getenv(name);
        double took = now() - start;
        best = took < best ? took : best;
    }
    return printf("%f %s\n", best / (double)count, value ? "set" : "unset") < 0;
}
