# Names that look like a library's own, and belong to its plugins, to images or to builds.
schema: 1
variables:
  - {name: NCCL_PLUGIN_P2P, library: plugin, type: text, help: The transport of the Mellanox plugin.}
  - {name: NCCL_IB_IS_GLOBAL, library: plugin, type: text}
  - {name: NCCL_USE_SNAP, library: plugin, type: text}
  - {name: NCCL_DYNAMIC_CHUNK_SIZE, library: plugin, type: text}

  - {name: NCCL_VERSION, library: image, type: text, agree: free, help: The release that a container image holds.}
  - {name: NVIDIA_VISIBLE_DEVICES, library: image, type: text, agree: free,
     help: The GPUs that the container runtime passes in. It does nothing inside the container.}
  - {name: ASCEND_VISIBLE_DEVICES, library: image, type: text, agree: free,
     help: The NPUs that the container runtime passes in. It does nothing inside the container.}
  - {name: ASCEND_RUNTIME_OPTIONS, library: image, type: text, agree: free,
     help: Options of the container runtime; VIRTUAL marks a vNPU.}
  - {name: ASCEND_VNPU_SPECS, library: image, type: text, agree: free, help: The template of a vNPU made for the container.}
  - {name: MTHREADS_VISIBLE_DEVICES, library: image, type: text, agree: free}
  - {name: IX_VISIBLE_DEVICES, library: image, type: text, agree: free}
  - {name: CXPU_VISIBLE_DEVICES, library: image, type: text, agree: free}
  - {name: TSINGMICRO_VISIBLE_DEVICES, library: image, type: text, agree: free}
  - {name: AMD_VISIBLE_DEVICES, library: image, type: text, agree: free}
  - {name: CAMBRICON_VISIBLE_DEVICES, library: image, type: text, agree: free}
  - {name: NCCL_HOME, library: image, type: text, agree: free}
  - {name: NCCL_ROOT, library: image, type: text, agree: free}
  - {name: NCCL_ROOT_DIR, library: image, type: text, agree: free}
  - {name: NCCL_DIR, library: image, type: text, agree: free}
  - {name: NCCL_PATH, library: image, type: text, agree: free}
  - {name: NCCL_PREFIX, library: image, type: text, agree: free}
  - {name: NCCL_INSTALL_DIR, library: image, type: text, agree: free}
  - {name: NCCL_INCLUDE_DIR, library: image, type: text, agree: free}
  - {name: NCCL_INCLUDE_DIRS, library: image, type: text, agree: free}
  - {name: NCCL_INCLUDE_PATH, library: image, type: text, agree: free}
  - {name: NCCL_LIB, library: image, type: text, agree: free}
  - {name: NCCL_LIB_DIR, library: image, type: text, agree: free}
  - {name: NCCL_LIB_PATH, library: image, type: text, agree: free}
  - {name: NCCL_LIBRARY, library: image, type: text, agree: free}
  - {name: NCCL_LIBRARY_PATH, library: image, type: text, agree: free}
  - {name: NCCL_LIBRARIES, library: image, type: text, agree: free}
  - {name: NCCL_PLUGIN_PATH, library: image, type: text, agree: free}
  - {name: NCCL_INIT_SCRIPT, library: image, type: text, agree: free}
  - {name: NCCL_VER, library: image, type: text, agree: free}
  - {name: RCCL_HOME, library: image, type: text, agree: free}
  - {name: RCCL_ROOT, library: image, type: text, agree: free}
  - {name: RCCL_DIR, library: image, type: text, agree: free}
  - {name: RCCL_PATH, library: image, type: text, agree: free}
  - {name: RCCL_VERSION, library: image, type: text, agree: free}
  - {name: HCCL_HOME, library: image, type: text, agree: free}
  - {name: HCCL_PATH, library: image, type: text, agree: free}
  - {name: MCCL_HOME, library: image, type: text, agree: free}
  - {name: MCCL_PATH, library: image, type: text, agree: free}
