# A PCI id tells the family alone. A bare 910B is of the first generation, unlike 910B1 to 910B4,
# and npu-smi calls an A3 "Ascend910".
# https://github.com/hicann/driver/blob/ef377e9/src/custom/dev_prod/user/dcmi/dcmi_inner/inc/dcmi_common.h
# https://github.com/Ascend/pytorch/blob/9e73e708a/torch_npu/csrc/core/npu/NpuVariables.cpp
schema: 1
devices:
  - {name: Atlas Training, platform: ascend, products: [training], pci: [0xd801], family: true}
  - {name: "910", platform: ascend, products: [training], ambiguous: true}
  - {name: "910B", platform: ascend, products: [training], ambiguous: true}
  - {name: "910A", platform: ascend, products: [training]}
  - {name: "910ProA", platform: ascend, products: [training]}
  - {name: "910ProB", platform: ascend, products: [training]}
  - {name: "910PremiumA", platform: ascend, products: [training]}
  - {name: Atlas A2, platform: ascend, products: [a2], pci: [0xd802], family: true, short-names: [A2], aliases: [module-910b, card-910b, A2G1, A2G2, A2G3, A2G4]}
  - {name: "910B1", platform: ascend, products: [a2]}
  - {name: "910B2", platform: ascend, products: [a2]}
  - {name: "910B2C", platform: ascend, products: [a2]}
  - {name: "910B3", platform: ascend, products: [a2]}
  - {name: "910B4", platform: ascend, products: [a2]}
  - {name: "910B4-1", platform: ascend, products: [a2]}
  - {name: Atlas A3, platform: ascend, products: [a3], pci: [0xd803], family: true, short-names: [A3], aliases: [module-a3, "910C", "910_93"]}
  - {name: "910_9362", platform: ascend, products: [a3]}
  - {name: "910_9363", platform: ascend, products: [a3]}
  - {name: "910_9372", platform: ascend, products: [a3]}
  - {name: "910_9381", platform: ascend, products: [a3]}
  - {name: "910_9382", platform: ascend, products: [a3]}
  - {name: "910_9391", platform: ascend, products: [a3]}
  - {name: "910_9392", platform: ascend, products: [a3]}
  - {name: "310P", platform: ascend, products: ["300i-duo", none], pci: [0xd500], family: true}
  - {name: "310P1", platform: ascend, products: ["300i-duo", none]}
  - {name: "310P3", platform: ascend, products: ["300i-duo", none]}
  - {name: "310P5", platform: ascend, products: ["300i-duo", none]}
  - {name: "310P7", platform: ascend, products: ["300i-duo", none]}
  - {name: "300I Duo", platform: ascend, products: ["300i-duo"], aliases: ["300I DuoA"]}
  - {name: "300I Pro", platform: ascend, products: [none]}
  - {name: "300V", platform: ascend, products: [none]}
  - {name: Ascend 950, short-names: ["950"], platform: ascend, products: ["950", "350"], pci: [0xd806], family: true}
  - {name: "950PR", platform: ascend, products: ["950", "350"]}
  - {name: "950DT", platform: ascend, products: ["950"]}
  - {name: Atlas 350, platform: ascend, products: ["350"], aliases: ["350-Atlas"]}
  - {name: Ascend 310, short-names: ["310"], platform: ascend, products: [none], pci: [0xd100]}
  - {name: "310B", platform: ascend, products: [none], pci: [0xd105], aliases: ["310B1", "310B2", "310B3", "310B4"]}
  # The driver knows these ids, and names no product for them.
  - {name: Ascend NPU, platform: ascend, pci: [0xd804, 0xd805, 0xd807, 0xd808], family: true, ambiguous: true}
