# HCCL rank tables. The links to hcomm are to a mirror of gitcode.com/cann/hcomm.
schema: 1
rules:
  - id: rank-table-status
    severity: error
    summary: A rank table's status is not "completed".
    applies: source.rank_table
    check: rank_table_faults
    why: >-
      HCCL takes any other status to mean that the table is still being written. It reads the file
      again each second, and gives up after 30 minutes.
    fix: >-
      wait for the table's generator to finish, or write "status": "completed"
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/topo/topoinfo_ranktableParser.cc
    fires: sed 's/completed/initializing/' tests/data/ranktable/servers.json | commguard check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-version
    severity: error
    summary: A rank table's version is unknown, or is not that of its contents.
    applies: source.rank_table
    check: rank_table_faults
    why: >-
      HCCL chooses its parser by the exact text of `version`. A table without one is read in the old
      group_list format.
    fix: >-
      write "version": "1.0" for a server_list, "1.2" with a super_pod_list, or "2.0" for a
      rank_list
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/config.cc
    fires: sed 's/"1.0"/"1"/' tests/data/ranktable/servers.json | commguard check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-type
    severity: error
    summary: A value in a rank table has the wrong JSON type.
    applies: source.rank_table
    check: rank_table_faults
    why: >-
      Before version 2.0 every number must be a quoted string, and in 2.0 none may be. HCCL converts
      neither to the other.
    fix: write the value as the table's version requires
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/topo/topoinfo_ranktableParser.cc
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/docs/zh/user_guide/cluster_info_config/rank_table_config_a5.md
    fires: >-
      sed 's/"server_count": "2"/"server_count": 2/' tests/data/ranktable/servers.json | commguard
      check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-field
    severity: error
    summary: A rank table lacks a field, or one is empty or out of range.
    applies: source.rank_table
    check: rank_table_faults
    why: HCCL refuses the whole table, on every rank, with EI0004 or EI0014.
    fix: correct the field
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/topo/topoinfo_ranktableConcise.cc
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/coll_communicator_mgr/rank_graph/rank_table_info/new_rank_info.cc
    fires: sed 's/rank_id/rankid/' tests/data/ranktable/servers.json | commguard check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-count
    severity: error
    summary: A count in a rank table differs from the list that it counts.
    applies: source.rank_table
    check: rank_table_faults
    why: HCCL compares each count with its list, and refuses the table where they differ.
    fix: correct the count, or the list
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/topo/topoinfo_ranktableConcise.cc
    fires: >-
      sed 's/"server_count": "2"/"server_count": "3"/' tests/data/ranktable/servers.json | commguard
      check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-rank
    severity: error
    summary: A rank table's rank ids repeat or leave a gap.
    applies: source.rank_table
    check: rank_table_faults
    why: HCCL sorts the devices by rank_id and requires exactly the ids 0 to N-1.
    fix: number the devices from 0, each with a rank_id of its own
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/config.cc
    fires: >-
      sed 's/"rank_id": "5"/"rank_id": "4"/' tests/data/ranktable/servers.json | commguard check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-order
    severity: error
    summary: >-
      A rank table interleaves the ranks of servers or SuperPoDs, or its layers do not ascend.
    applies: source.rank_table
    check: rank_table_faults
    why: >-
      HCCL's hierarchical algorithms take each server's ranks, and each SuperPoD's servers, to be
      consecutive. Its manual rules out any other order.
    fix: >-
      number the ranks server by server and SuperPoD by SuperPoD, and list layers from 0 upwards
    source:
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/docs/zh/user_guide/cluster_info_config/rank_table_config_a2.md
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/docs/zh/user_guide/cluster_info_config/rank_table_config_a3.md
    fires: >-
      sed '/0.4"/s/"3"}/"7"}/; /1.4"/s/"7"}/"3"}/' tests/data/ranktable/servers.json | commguard
      check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-duplicate
    severity: error
    summary: A rank table gives one server, device, address or port twice.
    applies: source.rank_table
    check: rank_table_faults
    why: >-
      Server ids, pod names and device addresses are unique in a table, device ids and host ports in
      a server, and super_device_id in a SuperPoD. A repeat is usually a copied block.
    fix: give each its own value
    source:
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/docs/zh/user_guide/cluster_info_config/rank_table_config_a3.md
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/topo/topoinfo_ranktableConcise.cc
    fires: sed 's/10.20.1.1/10.20.0.1/' tests/data/ranktable/servers.json | commguard check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-address
    severity: error
    summary: An address in a rank table is malformed, or of another family than the rest.
    applies: source.rank_table
    check: rank_table_faults
    why: >-
      HCCL parses every address before it connects. A generator that could not query a device leaves
      text such as -.-.-.- in its place.
    fix: copy each device's address from address_ID in its server's /etc/hccn.conf
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/config.cc
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/docs/zh/user_guide/cluster_info_config/rank_table_config_a2.md
    fires: sed 's/10.20.1.1/-.-.-.-/' tests/data/ranktable/servers.json | commguard check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-superpod
    severity: error
    summary: A rank table's super_pod_list does not match its server_list.
    applies: source.rank_table
    check: rank_table_faults
    why: >-
      Each server must be in exactly one SuperPoD, under the same server_id. Only version 1.2 has
      SuperPoDs.
    fix: list each server_id of server_list in one SuperPoD
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/topo/topoinfo_ranktableConcise.cc
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/docs/zh/user_guide/cluster_info_config/rank_table_config_a3.md
    fires: sed '/west/s/node3/node4/' tests/data/ranktable/superpods.json | commguard check -
    quiet: commguard check tests/data/ranktable/superpods.json

  - id: rank-table-device-ip
    severity: error
    summary: A device that communicates over RDMA has no device_ip in the rank table.
    applies: source.rank_table
    check: rank_table_device_ip
    why: >-
      Devices reach other servers, or on the A3 other SuperPoDs, through their own network ports.
      HCCL_INTRA_ROCE_ENABLE and HCCL_INTER_HCCS_DISABLE send nearer traffic that way too.
    fix: add each device's address, from address_ID in its server's /etc/hccn.conf
    source:
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/docs/zh/user_guide/cluster_info_config/rank_table_config_a2.md
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/docs/zh/user_guide/cluster_info_config/rank_table_config_a3.md
    fires: >-
      sed 's/"device_ip": "[0-9.]*",//' tests/data/ranktable/servers.json | commguard check -
    quiet: commguard check tests/data/ranktable/servers.json

  - id: rank-table-product
    severity: error
    summary: A rank table's format or device ids do not suit the product.
    applies: source.rank_table
    check: rank_table_product
    why: >-
      The 950 and the Atlas 350 read only version 2.0, which no earlier product reads. Only the A3
      has SuperPoDs.
    fix: generate the table for this product
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/config.cc
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/coll_communicator_mgr/rank_graph/rank_table_info/rank_table_info.cc
    fires: commguard check tests/data/ranktable/servers.json --set ascend.product=950
    quiet: commguard check tests/data/ranktable/servers.json --set ascend.product=a2

  - id: rank-table-world-size
    severity: warning
    summary: A job starts another number of ranks than its rank table lists.
    applies: source.rank_table
    check: rank_table_world_size
    why: >-
      A communicator that is made from the table waits for every rank in it, and refuses a rank that
      is not in it.
    fix: generate the table for this job's servers and devices
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/topo/topoinfo_ranktableConcise.cc
    fires: >-
      RANK_TABLE_FILE=tests/data/ranktable/servers.json commguard check --no-host --set
      job.world_size=16
    quiet: >-
      RANK_TABLE_FILE=tests/data/ranktable/servers.json commguard check --no-host --set
      job.world_size=8

  - id: rank-table-missing
    severity: warning
    summary: RANK_TABLE_FILE names a file that cannot be read.
    scope: each
    check: problems
    why: >-
      HCCL cannot make a communicator from it. The job fails, or its framework falls back on
      negotiating the layout and the table has no effect.
    fix: correct the path, or unset RANK_TABLE_FILE
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/legacy/ascend910/framework/common/src/topo/topoinfo_ranktableParser.cc
    fires: RANK_TABLE_FILE=/no/such/table.json commguard check --no-host
    quiet: RANK_TABLE_FILE=tests/data/ranktable/servers.json commguard check --no-host

  - id: rank-table-root-info
    severity: error
    summary: The host's /etc/hccl_rootinfo.json is one that HCCL would refuse.
    needs: nothing
    applies: source.root_info and not (known(job.world_size) and job.world_size == 1)
    check: rank_table_root_info
    why: >-
      On the 950 and the Atlas 350, HCCL reads this file, where it exists, for every communicator of
      several ranks. A table left there for an earlier product fails every such job.
    fix: generate the file again, or remove it so that HCCL asks the driver
    source:
      - https://github.com/libochao-huawei/hcomm/blob/8958adbf038b710779d790842b36b504c185c9e4/src/coll_communicator_mgr/rank_info_detect/rank_info_detect_client.cc
    fires: commguard check --sysroot tests/data/ranktable/stale-host --set ascend.product=950
    quiet: commguard check --sysroot tests/data/ranktable/stale-host --set ascend.product=a2
