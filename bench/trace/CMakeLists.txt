add_executable(getenv_loop getenv_loop.c)
