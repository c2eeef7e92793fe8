# PCI ids: https://pci-ids.ucw.cz and libdrm's amdgpu.ids. A model without ids is known by name alone;
# its platform is still detected by vendor and class.
schema: 1
devices:
  - {name: MI50, platform: rocm, pci: [0x66a1]}
  - {name: MI100, platform: rocm, pci: [0x738c, 0x738e]}
  - {name: MI210, platform: rocm, pci: [0x740f]}
  - {name: MI250, platform: rocm, pci: [0x740c]}
  - {name: MI250X, platform: rocm, pci: [0x7408]}
  - {name: MI300A, platform: rocm, pci: [0x74a0]}
  - {name: MI300X, platform: rocm, pci: [0x74a1, 0x74a9, 0x74b5, 0x74bd], aliases: [MI300]}
  - {name: MI308X, platform: rocm, pci: [0x74a2, 0x74a8, 0x74b6]}
  - {name: MI325X, platform: rocm, pci: [0x74a5], aliases: [MI325]}
  - {name: MI350X, platform: rocm, pci: [0x75a0], aliases: [MI350]}
  - {name: MI355X, platform: rocm, pci: [0x75a3], aliases: [MI355]}
  - {name: S3000, platform: musa, pci: [0x0222]}
  - {name: S4000, platform: musa}
  - {name: S5000, platform: musa}
  - {name: TX81, platform: txda}
  - {name: C500, platform: metax, aliases: [MXC500]}
  - {name: C550, platform: metax, aliases: [MXC550]}
  - {name: MLU370, platform: mlu}
  - {name: MLU590, platform: mlu}
  - {name: Z100, platform: hygon, aliases: [Z100L]}
  - {name: K100, platform: hygon}
  - {name: BW1000, platform: hygon}
  - {name: BI-V100, platform: iluvatar, aliases: [BI100]}
  - {name: BI-V150, platform: iluvatar, aliases: [BI150]}
  - {name: MR-V100, platform: iluvatar}
  - {name: P800, platform: kunlunxin, pci: [0x3686, 0x3687, 0x3688, 0x3689]}
  - {name: R300, platform: kunlunxin, aliases: [R200]}
