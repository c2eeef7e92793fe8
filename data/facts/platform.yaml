schema: 1
fact_types:
  - name: platform
    type: text
    values: [cuda, rocm, ascend, musa, txda, metax, mlu, hygon, iluvatar, kunlunxin, cpu]
    aliases: {npu: ascend}
    help: The kind of accelerator. It decides which rules apply.
  - {name: platform.device_name, type: text, help: The device name that the platform shows to PyTorch. No rule is chosen by it.}
  - {name: device, type: text, help: "A model such as H100 or 910B3. It implies the platform, architecture and product."}
  - {name: device.count, type: int, help: The number of devices on this host.}
  - {name: cuda.arch, type: int, minimum: 1, help: The major compute capability. It exists on cuda alone.}
  - {name: cann.version, type: version, help: The version of the CANN toolkit.}
  - {name: ascend.product, type: text, values: [training, a2, a3, 300i-duo, "350", "950"], help: The Ascend product line.}
  - {name: ascend.driver, type: version, help: "The driver's package version, such as 25.0.RC1."}
  - {name: ascend.firmware, type: version, help: "The firmware's package version, such as 25.0.RC1."}
  - {name: ascend.virtual, type: bool, help: Whether the device is a vNPU.}
  - {name: host.arch, type: text, help: "The processor architecture, such as x86_64."}
  - {name: host.kernel, type: version, help: The kernel's release.}
  - {name: host.haveged, type: bool, help: Whether haveged runs.}
