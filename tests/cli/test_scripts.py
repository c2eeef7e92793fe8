"""What a script's inputs, branches and wrappers make of its jobs."""

import json

import pytest
from support import BUILD

HOPPER = ["--set", "platform=cuda", "--set", "cuda.arch=9"]
TRAIN = "torchrun --nproc-per-node 8 pretrain_gpt.py --tensor-model-parallel-size"
V = "CUDA_DEVICE_MAX_CONNECTIONS"
REQUIRED = "max-connections-required"


@pytest.fixture
def check(commguard):
    def run(body, *options):
        commguard.write("job.sh", "#!/bin/bash\n" + body + "\n")
        return commguard.check(*HOPPER, *options, "job.sh")

    return run


@pytest.fixture
def launches(commguard):
    def run(body):
        commguard.write("job.sh", "#!/bin/bash\n" + body + "\n")
        result = commguard.spawn([BUILD / "tests/script_launches", "job.sh"])
        assert result.returncode == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


def facts(report, name):
    return [{**report["facts"], **job["facts"]}.get(name) for job in report["jobs"]]


def place(finding):
    return finding["location"]["file"], finding["location"]["line"]


# ---- what is known, assumed and unknown ----


@pytest.mark.parametrize(
    "setting, outcome",
    [
        (f"export {V}=1", None),
        (f"export {V}=8", "error"),
        (f"unset {V}", "error"),
        ("", "warning"),
        (f"export {V}=${{{V}:-8}}", "warning"),
        (f"export {V}=${{{V}:-1}}", None),
        (f'if [ -z "${V}" ]; then export {V}=8; fi', "warning"),
        (f'[[ -n "${V}" ]] || export {V}=1', None),
        (f"export {V}=$(site-value)", "unchecked"),
        (f"export {V}=$UNSET", "unchecked"),
        ("source /no/such/file", "unchecked"),
        ("module load nccl", "unchecked"),
        (f"unset {V}; source /no/such/file", "unchecked"),
        (f'C="cd ."; probe && C="$C && export {V}=1"; eval "$C"', "unchecked"),
        ('eval "$(site-settings)"', "unchecked"),
        ("export $(site-settings)", "unchecked"),
        (f"source /no/such/file; export {V}=8", "error"),
        (f"if probe; then export {V}=1; else export {V}=8; fi", "unchecked"),
        (f"if probe; then export {V}=8; else export {V}=8; fi", "error"),
        (f"probe && export {V}=1", "unchecked"),
        (f"mkdir -p logs && cd logs && export {V}=8", "error"),
        (f"export {V}=1; if [ ${{FSDP:-1}} = 1 ]; then unset {V}; fi", "warning"),
        (f"export {V}=8; if [ ${{FIX:-0}} = 1 ]; then export {V}=1; fi", "warning"),
        (f"export {V}=8; for host in $(cat hosts); do export {V}=1; done", "unchecked"),
        (f"export {V}=8; while probe; do echo waiting; done", "error"),
        (f"f() {{ probe && return; export {V}=1; }}; export {V}=8; f", "unchecked"),
        (f"export {V}=8; probe || {{ export {V}=1; exit 1; }}", "error"),
    ],
)
def test_certainty_decides_the_severity(check, setting, outcome):
    report = check(f"{setting}\n{TRAIN} 2")
    found = "unchecked" if REQUIRED in report.unchecked else report.rules.get(REQUIRED)
    assert found == outcome


def test_each_branch_is_a_job_with_its_own_values(check):
    report = check(
        f'if [ "$MODE" = a ]; then\nexport {V}=1\n{TRAIN} 2\nelse\nexport {V}=4\n{TRAIN} 4\nfi'
    )
    assert facts(report, "job.tp") == [2, 4]
    finding = report.finding(REQUIRED)
    assert (finding["job"], place(finding)) == (1, ("job.sh", 6))


def test_a_branch_that_a_default_rules_out_is_no_job(check):
    body = f"case ${{SIZE:-small}} in small) {TRAIN} 2;; large) {TRAIN} 8;; esac"
    assert facts(check(body), "job.tp") == [2]
    assert facts(check(body, "--env", "SIZE=large"), "job.tp") == [8]


def test_the_only_launch_is_found_behind_a_default(check):
    assert facts(check(f'if [ "${{GO:-no}}" = yes ]; then {TRAIN} 2; fi'), "job.tp") == [2]


@pytest.mark.parametrize(
    "add",
    [
        'A="--tensor-model-parallel-size 2"; if [ -n "$KEY" ]; then A="$A --wandb-project p"; fi',
        'A="--tensor-model-parallel-size 2"; probe && A+=" --wandb-project $KEY"',
        "A=(--tensor-model-parallel-size 2); if probe; then A+=(--a 1); else A+=(--b); fi",
        'A="--tensor-model-parallel-size 2 ${KEY:+--wandb-project $KEY}"',
    ],
)
def test_an_undecided_option_leaves_the_others_known(check, add):
    report = check(f"export {V}=8\n{add}\ntorchrun --nproc-per-node 8 pretrain_gpt.py ${{A[@]}}")
    assert report.rules[REQUIRED] == "error"


@pytest.mark.parametrize(
    "rest",
    ['"$@"', "$EXTRA", "$(probe && echo --use-megatron-fsdp)", '"${MORE[@]}"'],
)
def test_an_undecided_option_is_not_taken_as_absent(check, rest):
    report = check(f"export {V}=8\nprobe && MORE=(--use-megatron-fsdp)\n{TRAIN} 2 {rest}")
    assert REQUIRED in report.unchecked


def test_an_unknown_value_is_that_value_alone(check):
    report = check(
        f'export {V}=8\nD="your data path"\n{TRAIN} 2 --save $OUT --data-path $D --load $1'
    )
    assert report.rules[REQUIRED] == "error"


def test_values_that_differ_between_branches_are_unknown(launches):
    body = 'if probe; then A="--tp 2 --pp 1"; B=(x 1); else A="--tp 4 --pp 1"; B=(x 2); fi'
    [launch] = launches(body + '\ntorchrun t.py $A "${B[@]}"')
    assert launch["argv"] == ["torchrun", "t.py", "--tp", None, "--pp", "1", "x", None]


def test_only_the_assumed_word_of_a_string_is_assumed(launches):
    [launch] = launches('A="--tp 2 --pp ${PP:-4}"\nbash -c "torchrun t.py $A"')
    assert launch["assumed"] == ["4"]


@pytest.mark.parametrize(
    "guard",
    [
        '[ -z "$1" ] && exit 1',
        "if [ $# -lt 2 ]; then echo usage; exit 1; fi",
        'usage() { exit 2; }; [[ -n "${DATA:-}" ]] || usage',
        ': "${DATA:?set it}"',
        "MODEL=${1:-}; case $MODEL in one|two) ;; *) exit 1;; esac",
        'IMAGE=""; if [ -z "$IMAGE" ]; then exit 1; fi',
        "if [ ! -f /data/set.bin ]; then exit 1; fi",
        'while [ $# -gt 0 ]; do case $1 in --x) X=$2; shift;; esac; shift; done; [ "$X" ] || exit',
    ],
)
@pytest.mark.parametrize("options", [[], ["--arg", "one"]])
def test_a_guard_is_assumed_to_pass(check, guard, options):
    assert facts(check(f"{guard}\n{TRAIN} 2", *options), "job.tp") == [2]


def test_an_exit_that_no_input_avoids_is_pointed_at(check):
    report = check(f"case $1 in\n7b) ;;\n*) exit 1 ;;\nesac\n{TRAIN} 2", "--arg", "8b")
    assert place(report.finding("launch-not-found")) == ("job.sh", 4)


def test_arguments_and_environment_supply_inputs(check):
    body = f'export {V}=${{CONNECTIONS:-1}}\n{TRAIN} $1 "${{@:2}}"'
    report = check(
        body, "--arg", "4", "--arg", "--pipeline-model-parallel-size=2", "--env", "CONNECTIONS=8"
    )
    assert (facts(report, "job.tp"), facts(report, "job.pp")) == ([4], [2])
    assert report.rules[REQUIRED] == "error"


@pytest.mark.parametrize(
    "loop",
    [
        f"while true; do {TRAIN} 2; sleep 60; done",
        f"n=0; while :; do {TRAIN} 2 && break; n=$((n + 1)); done",
        f"until {TRAIN} 2; do sleep 1; done",
        f"retry() {{ {TRAIN} 2 || retry; }}; retry",
        f"for host in $(cat /no/hosts); do ssh $host {TRAIN} 2 & done",
        f'if [ -z "$SLURM_JOB_ID" ]; then exec sbatch "$0"; fi; {TRAIN} 2',
    ],
)
def test_retries_and_resubmission_end(check, loop):
    report = check(f"export {V}=1\n{loop}")
    assert report.status == 0
    assert set(facts(report, "job.tp")) == {2}
    assert len(report["jobs"]) <= 2


# ---- other files, and other shells ----


def test_a_sourced_file_is_found_and_named(commguard):
    commguard.write("repo/common/env.sh", f"\nexport {V}=8\n")
    for source in ("common/env.sh", '"$(dirname "${BASH_SOURCE[0]}")/../common/env.sh"'):
        commguard.write("repo/jobs/job.sh", f"source {source}\n{TRAIN} 2\n")
        report = commguard.check(*HOPPER, "repo/jobs/job.sh")
        assert place(report.finding(REQUIRED)) == ("repo/common/env.sh", 2)


def test_this_machines_own_files_are_not_the_jobs(check):
    assert REQUIRED in check(f"source /etc/os-release\n{TRAIN} 2").unchecked


@pytest.mark.parametrize(
    "wrapper",
    [
        'srun -N1 --container-image=x.sqsh bash -c "$CMD"',
        'mpirun -np 1 sh -c "$CMD"',
        'docker run --gpus all --rm $IMAGE bash -lc "$CMD"',
        'apptainer exec --nv image.sif bash -c "$CMD"',
        'ssh $HOST "cd $DIR && $CMD"',
        'ssh node1 cd $DIR "&&" "$CMD"',
        'sudo -u trainer bash -c "$CMD"',
        'sbatch --wrap="cd $DIR; $CMD"',
        "sbatch <<EOF\n#!/bin/bash\n#SBATCH -N 1\n$CMD\nEOF",
        "ssh node1 <<EOF\n$CMD\nEOF",
        'echo "$CMD" > $DIR/inner.sh; srun bash $DIR/inner.sh',
        'S="srun -l"; [ -n "$M" ] && S="$S --container-mounts=$M"; $S bash -c "$CMD"',
    ],
)
def test_a_launch_inside_another_shell_keeps_its_lines(check, wrapper):
    report = check(f'CMD="cd /work;\n  export {V}=8;\n  {TRAIN} 2 --save $OUT"\n{wrapper}')
    assert facts(report, "job.tp") == [2]
    assert place(report.finding(REQUIRED)) == ("job.sh", 3)


def test_wrappers_decide_what_an_inner_shell_inherits(launches):
    inner = "bash -c 'torchrun t.py ${A:-lost} ${B:-lost}'"
    body = f"export A=1 B=2\nsrun {inner}\ndocker run -e A image {inner}\nsudo {inner}"
    assert [one["argv"][2:] for one in launches(body)] == [["1", "2"], ["1", "lost"], ["lost"] * 2]


def test_a_rank_is_unknown_inside_srun(launches):
    [launch] = launches("srun bash -c 'torchrun --node-rank ${SLURM_NODEID:-0} t.py'")
    assert launch["argv"] == ["torchrun", "--node-rank", None, "t.py"]


def test_a_utility_under_a_launcher_is_no_job(check):
    assert facts(
        check(f"srun hostname\nmpirun bash -c 'echo $(hostname)'\n{TRAIN} 1"), "job.tp"
    ) == [1]


def test_sbatch_lines_give_the_layout_and_an_assumed_platform(commguard):
    header = "#!/bin/bash\n#SBATCH --nodes=3 # three\n\n#SBATCH --gres='gpu:h100:8'\n"
    header += "set -e\n#SBATCH -N 9\n"
    launch = "srun torchrun --nnodes $SLURM_NNODES --nproc-per-node 8 --rdzv-endpoint $(head-node) "
    commguard.write(
        "job", f"{header}export {V}=8\n{launch} pretrain_gpt.py --tensor-model-parallel-size 2\n"
    )
    report = commguard.check("job")
    assert (facts(report, "job.world_size"), facts(report, "platform")) == ([24], ["cuda"])
    assert report.rules[REQUIRED] == "warning"


@pytest.mark.parametrize("path", ["/tmp/nccl.conf", "nccl.conf", "$WORK/nccl.conf", "$(mktemp)"])
def test_a_conf_file_written_by_heredoc_is_read(check, path):
    body = f"F={path}\ncat > $F <<EOF\nNCCL_DEBUG=$LEVEL\nNCCL_IB_DISABLE=true\nEOF\n"
    body += "export NCCL_CONF_FILE=$F"
    finding = check(f"{body}\n{TRAIN} 1").finding("value-invalid")
    assert (finding["variable"], place(finding)) == ("NCCL_IB_DISABLE", ("job.sh", 5))


def test_options_written_by_heredoc_belong_to_their_launch(check):
    serve = (
        "cat <<EOF > $D/o.yaml\npipeline_parallel_size: $PP\nEOF\ntrtllm-serve m --config=$D/o.yaml"
    )
    assert facts(check(f"for PP in 2 4; do\n{serve}\ndone"), "job.pp") == [2, 4]


def test_a_command_follows_its_script_with_the_live_environment(commguard):
    commguard.write("train.sh", f'[ "$FSDP" = 1 ] && exit\n{TRAIN} $1 $EXTRA\n')
    command = ["--no-host", *HOPPER, "--", "bash", "train.sh", "2"]
    assert commguard.check(*command).rules[REQUIRED] == "error"
    assert not commguard.check(*command, env={V: "1"}).alarms
    assert not commguard.check(*command, env={"FSDP": "1"}).alarms


def test_run_refuses_before_the_script_starts(commguard):
    commguard.write("train.sh", f"touch started\nexport {V}=8\n{TRAIN} $1\n")
    result = commguard.run("run", "--no-host", *HOPPER, "--", "bash", "train.sh", "2")
    assert result.returncode == 125
    assert "train.sh:2" in result.stderr
    assert not (commguard.folder / "started").exists()


def test_nothing_is_executed_and_no_secret_is_shown(commguard):
    body = "touch a; X=$(touch b) Y=`touch c`; echo > d; cat <(touch e); eval 'touch f'\n"
    body += "export HF_TOKEN=s3cret NCCL_IB_DISABLE=yes\ntorchrun t.py --token s3cret (\n"
    commguard.write("job.sh", body)
    for kind in ("text", "json", "sarif"):
        result = commguard.run("check", "--verbose", "--format", kind, "job.sh")
        assert "NCCL_IB_DISABLE" in result.stdout
        assert "s3cret" not in result.stdout + result.stderr
    assert [path.name for path in commguard.folder.iterdir()] == ["job.sh"]


# ---- the rules about files ----


@pytest.mark.parametrize(
    "body, fires",
    [
        ("NCCL_DEBUG=INFO\ntorchrun t.py", True),
        ("NCCL_DEBUG=INFO; mpirun -x NCCL_DEBUG python t.py", True),
        ("NCCL_DEBUG=INFO\npython t.py", True),
        ("NCCL_DEBUG=INFO\nexport NCCL_DEBUG\ntorchrun t.py", False),
        ("NCCL_DEBUG=INFO torchrun t.py", False),
        ("set -a\nNCCL_DEBUG=INFO\ntorchrun t.py", False),
        ("NCCL_DEBUG=INFO\nmpirun -x NCCL_DEBUG=$NCCL_DEBUG python t.py", False),
        ("NCCL_DEBUG=INFO\nfor v in NCCL_DEBUG; do export $v; done\ntorchrun t.py", False),
        ("NCCL_IMAGE=x WORLD_SIZE=8 MASTER_ADDR=a NCCL_VERSION=2\ntorchrun t.py", False),
        ("S=(NCCL_DEBUG=INFO)\neval export ${S[0]}\ntorchrun t.py", False),
    ],
)
def test_variable_not_exported(check, body, fires):
    report = check(body)
    assert ("variable-not-exported" in report.rules) == fires
    if fires:
        assert place(report.finding("variable-not-exported")) == ("job.sh", 2)


def test_an_inherited_variable_needs_no_export(check):
    assert not check("NCCL_DEBUG=INFO\ntorchrun t.py", "--env", "NCCL_DEBUG=WARN").alarms


@pytest.mark.parametrize(
    "body, fires",
    [
        ("torchrun t.py\nexport NCCL_DEBUG=INFO\necho done", True),
        ("torchrun t.py &\nexport NCCL_DEBUG=INFO\nwait", True),
        ("srun bash -c 'torchrun t.py' | tee log\nexport NCCL_DEBUG=INFO", True),
        ("torchrun t.py\nexport NCCL_DEBUG=INFO\ntorchrun t.py", False),
        ("torchrun t.py\nexport NCCL_DEBUG=INFO\npython evaluate.py", False),
        ("export NCCL_DEBUG=WARN\ntorchrun t.py\nexport NCCL_DEBUG=INFO", False),
        ("for i in 1 2; do torchrun t.py; export NCCL_DEBUG=INFO; done", False),
        ("while probe; do torchrun t.py; export NCCL_DEBUG=INFO; done", False),
        ("if probe; then torchrun t.py; else export NCCL_DEBUG=INFO; fi", False),
    ],
)
def test_variable_after_launch(check, body, fires):
    report = check(body)
    assert ("variable-after-launch" in report.rules) == fires
    if fires:
        assert place(report.finding("variable-after-launch")) == ("job.sh", 3)


@pytest.mark.parametrize(
    "body",
    ["export NCCL_IB_DISABLE=yes", "NCCL_IB_DISABLE=yes ./app", "env NCCL_IB_DISABLE=yes ./app"],
)
def test_variables_are_checked_without_a_launch(check, body):
    assert check(body).rules == {"value-invalid": "warning", "launch-not-found": "note"}


def test_comments_ignore_rules_and_state_facts(commguard):
    body = "export NCCL_IB_DISABLE=yes # commguard: ignore=value-invalid\n"
    body += "export NCCL_P2P_DISABLE=yes\n"
    body += f"# commguard: set device=H100\necho '# commguard: ignore={REQUIRED}'\n{TRAIN} 2\n"
    commguard.write("job.sh", body)
    report = commguard.check("job.sh")
    assert report.finding("value-invalid")["variable"] == "NCCL_P2P_DISABLE"
    assert REQUIRED in report.rules


def test_a_finding_shows_its_line_with_a_caret(commguard):
    commguard.write("job.sh", "#!/bin/bash\n  export NCCL_IB_DISABLE=yes\ntorchrun t.py\n")
    lines = commguard.run("check", "job.sh").stdout.splitlines()
    [at] = [i for i, line in enumerate(lines) if line.endswith("export NCCL_IB_DISABLE=yes")]
    assert lines[at + 1].index("^") == lines[at].index("NCCL")
