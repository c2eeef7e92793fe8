"""nccl_oracle.py LIBRARY [NAME...]: starts the real NCCL, and prints what it made of its settings.

ncclGetUniqueId needs no GPU. It loads the conf files into the environment, opens a socket, and logs
the numbers that it reads. From 2.30.4 the typed parameters can also be asked for by name.
"""

import ctypes
import json
import sys


def environment(libc):
    entries = ctypes.POINTER(ctypes.c_char_p).in_dll(libc, "environ")
    index, found = 0, {}
    while entries[index]:
        name, _, value = entries[index].decode(errors="backslashreplace").partition("=")
        found[name] = value
        index += 1
    return found


def typed_parameter(nccl, name):
    value, size = ctypes.c_char_p(), ctypes.c_int()
    if not hasattr(nccl, "ncclParamGetParameter"):
        return None
    failed = nccl.ncclParamGetParameter(name.encode(), ctypes.byref(value), ctypes.byref(size))
    return None if failed else value.value.decode()


def main():
    libc, nccl = ctypes.CDLL(None), ctypes.CDLL(sys.argv[1])
    version = ctypes.c_int()
    nccl.ncclGetVersion(ctypes.byref(version))
    status = nccl.ncclGetUniqueId(ctypes.create_string_buffer(128))
    result = {
        "version": version.value,
        "status": status,
        "environment": environment(libc),
        "typed": {name: typed_parameter(nccl, name) for name in sys.argv[2:]},
    }
    libc.fflush(None)
    with open("oracle.json", "w") as file:
        json.dump(result, file)


main()
