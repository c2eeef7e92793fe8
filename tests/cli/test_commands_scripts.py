"""Command lines with words that only a script can hold: unknown, doubtful or behind a shell."""

import pytest
from commands_support import job_facts

TP = "--tensor-model-parallel-size"


def check_script(commguard, text, *options):
    return commguard.check(*options, commguard.write("job.sh", f"#!/bin/bash\n{text}\n"))


@pytest.mark.parametrize(
    "text, expected",
    [
        (f"torchrun --nproc-per-node 8 x.py {TP} 2 --lr $(cat lr)", (8, 2, 1)),
        (f'torchrun --nproc-per-node 8 x.py {TP} "$(cat tp)"', (8, None, 1)),
        (f"torchrun --nproc-per-node 8 x.py {TP}=$(cat tp)", (8, None, 1)),
        (f"torchrun --nproc-per-node 8 x.py {TP} 2 --bf16 $(cat more)", (8, 2, None)),
        (f"torchrun $(cat options) --nproc-per-node 8 x.py {TP} 2", (None, 2, 1)),
        (f"torchrun --nproc-per-node 8 $(cat folder)/x.py {TP} 2", (8, 2, 1)),
        (f'"$(cat venv)"/bin/torchrun --nproc-per-node 8 x.py {TP} 2', (8, 2, 1)),
        (f"$(cat python) -m torch.distributed.run --nproc-per-node 8 x.py {TP} 2", (8, 2, 1)),
        (f"srun $(cat options) -l torchrun --nproc-per-node 8 x.py {TP} 2", (8, 2, 1)),
        (f"torchrun --master-addr your address --nproc-per-node 8 x.py {TP} 2", (None, 2, 1)),
        (
            f'if [ -e f ]; then A+=(--wandb-project p); fi\npython x.py {TP} 2 "${{A[@]}}"',
            (None, 2, 1),
        ),
        ("vllm serve $(cat model) -tp 2", (2, 2, 1)),
        (f"#SBATCH -N2 --ntasks-per-node=8\nsrun python x.py {TP} 2", (16, 2, 1)),
        (
            f"#SBATCH -N2 --ntasks-per-node=8\nsrun --ntasks-per-node=1 python x.py {TP} 2",
            (None, 2, 1),
        ),
        (f"#SBATCH -N2\ntorchrun --nproc-per-node 8 x.py {TP} 2", (8, 2, 1)),
        (
            "#SBATCH -N2\nsrun sh -c 'torchrun --nnodes $SLURM_NNODES "
            f"--nproc-per-node 8 x.py {TP} 2'",
            (16, 2, 1),
        ),
    ],
)
def test_unknown_words(commguard, text, expected):
    assert job_facts(check_script(commguard, text), "world_size", "tp", "pp") == expected


def test_the_options_of_sbatch_beat_the_header(commguard):
    commguard.write(
        "job.sh", "#!/bin/bash\n#SBATCH -N2 --ntasks-per-node=8 -p a\nsrun python x.py\n"
    )
    report = commguard.check("--", "sbatch", "-N4", "-p", "b", "job.sh")
    assert job_facts(report, "servers", "world_size") == (4, 32)
    assert report["facts"]["slurm.partition"] == ["b"]


@pytest.mark.parametrize(
    "text, lost",
    [
        ("mpirun -H a,b python x.py", True),
        ("mpirun -H a,b $(cat options) python x.py", False),
        ("mpirun -H a,b -x $(cat name) python x.py", False),
        ("#SBATCH -N2\nmpirun -H a,b python x.py", False),
        ("#SBATCH --export=NONE\nsrun python x.py", True),
        ("#SBATCH --export=NONE\nunset SLURM_EXPORT_ENV\nsrun python x.py", False),
        ("ssh a 'cd /work && torchrun x.py'", True),
        ('ssh a "NCCL_IB_HCA=$NCCL_IB_HCA torchrun x.py"', False),
        ("ssh a 'source env.sh; torchrun x.py'", False),
        ("ssh a bash missing.sh", False),
        ("ssh a mkdir -p /work", False),
        ("docker run image bash -c 'export NCCL_IB_HCA=mlx5; torchrun x.py'", False),
    ],
)
def test_forwarding_through_shells(commguard, text, lost):
    header, _, rest = text.partition("\n") if text.startswith("#") else ("", "", text)
    report = check_script(commguard, f"{header}\nexport NCCL_IB_HCA=mlx5\n{rest}")
    places = [finding["location"]["line"] for finding in report.findings("variable-not-forwarded")]
    assert places == ([3] if lost else [])


def test_flagscale_command(commguard):
    commguard.write(
        "conf/train.yaml",
        "experiment:\n  task: {type: train, backend: megatron}\n  runner: "
        "{nnodes: 1, nproc_per_node: 8}\n"
        "train:\n  system: {tensor_model_parallel_size: 2}\n",
    )
    command = ["python", "run.py", "--config-path", "conf", "--config-name", "train", "action=run"]
    report = commguard.check("--no-host", "--set", "device=H100", "--", *command)
    assert job_facts(report, "framework", "tp", "world_size") == ("megatron", 2, 8)
    assert report.findings("max-connections-required")
