"""Runs the cases of Arm's TOSA test generator, and has Arm's verifier judge the results."""

import argparse
import functools
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

_TOOLS = Path(__file__).parents[2] / ".venv/tosa-tools"
_EXTENSIONS = "int16 int4 bf16 fft variable controlflow doubleround inexactround"
# The generator makes the draft's operators for any version. No function returns a shape.
_ALL_OF_1_0 = r"(?!.*(_shape|_adaptive|_scaled)$|dim$|matmul_t$|row_gather$|argmin$).*"
_PATHS = {"-O0": ["-O0"], "tuned": []}


def _call(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300)


def _generate(folder, operators, seed):
    """The folders of the cases."""
    library = _TOOLS / "tosa_tools/tosa_reference_model/libtosa_reference_generate_lib.so"
    command = [sys.executable, "-m", "tosa_tools.generator.tosa_verif_build_tests", "-o", folder]
    command += [f"--seed={seed}", f"--generate-lib-path={library}"]
    command += ["--tosa-version=1.0.2", "--tensor-dim-range=1,20", "--test-type=both"]
    command += ["--extension", *(f"tosa-ext-{name}" for name in _EXTENSIONS.split())]
    few = ["--test-selection-criteria=default", "--maximum-tests=1"]
    # That selection leaves hardly any Fourier transform.
    runs = [[f"--filter=(?!r?fft2d$)(?:{operators})", *few]]
    runs += [[f"--filter={name}"] for name in ("fft2d", "rfft2d") if re.fullmatch(operators, name)]
    for flags in runs:
        subprocess.run(
            [*command, *flags],
            env=os.environ | {"PYTHONPATH": _TOOLS},
            check=True,
            capture_output=True,
        )
    # Only the draft gathers and scatters bools.
    cases = (path.parent for path in folder.glob("*/*/desc.json"))
    return sorted(case for case in cases if not re.match(r"(gather|scatter)_[\dx]+_b_", case.name))


def _save_for_us(case, name):
    """NumPy has no bf16, so tosa-run takes it as float32. All integers are signless."""
    array = np.load(case / name)
    if array.dtype.kind == "V":
        array = (array.view(np.uint16).astype(np.uint32) << 16).view(np.float32)
    elif array.dtype.kind == "u":
        array = array.view(f"i{array.itemsize}")
    np.save(case / f"our-{name}", array)
    return f"--input={case}/our-{name}"


def _save_for_verifier(path, element):
    """It reads a header only as NumPy lays it out."""
    array = np.load(path)
    if element == "BF16":
        array = np.asarray(array.view(np.uint32) >> 16, np.uint16).view("V2")
    np.save(path, array)
    path.write_bytes(path.read_bytes().replace(b"'descr': '|V2'", b"'descr': '<V2'", 1))


def _run(case, description, flags):
    inputs = [_save_for_us(case, name) for name in description["ifm_file"]]
    return _call("tosa-run", case / "test.tosa", *inputs, f"--output-dir={case}", *flags)


def _compare(case, description):
    """What the verifier says of the first output that it rejects, or None."""
    outputs = zip(description["ofm_name"], description["ofm_file"], strict=True)
    for index, (name, reference) in enumerate(outputs):
        ours = case / f"output{index}.npy"
        _save_for_verifier(ours, description["meta"]["compliance"]["tensors"][name]["data_type"])
        command = [f"--test_desc={case}/desc.json", f"--ofm_name={name}"]
        command += [f"--imp_result_file={ours}", f"--ref_result_file={case / reference}"]
        if description["test_requirements"]["bounds_file_required"]:
            command.append(f"--bnd_result_file={case}/bounds_{reference}")
        if (done := _call("tosa_verify", *command)).returncode:
            return done.stdout + done.stderr
    return None


def _check_invalid(case, description):
    if (done := _run(case, description, ["-O0"])).returncode not in (0, 1):
        return "FAIL", f"status {done.returncode}: {done.stderr}"
    if done.returncode:
        return "invalid, and refused", ""
    fault = description["test_details"]["ERRORIF"]
    # The lowering is held to no level.
    if fault == "WrongRank" and np.load(case / description["ifm_file"][0]).ndim > 6:
        return "invalid only by a rank past 6, and run", ""
    return "FAIL", f"it runs, in spite of {fault}"


def _check(case):
    """A verdict, and the reason for a failure."""
    description = json.loads((case / "desc.json").read_text())
    if description["expected_failure"]:
        return _check_invalid(case, description)
    done = _call("tosa_reference_model", f"--test_desc={case}/desc.json", "--precise_mode=1")
    if done.returncode:
        return "FAIL", f"the reference model: {done.stdout}{done.stderr}"
    for path, flags in _PATHS.items():
        done = _run(case, description, flags)
        if fault := done.stderr or "no message" if done.returncode else _compare(case, description):
            return "FAIL", f"{path}: {fault}"
    return "valid, and right on both paths", ""


def _check_seed(seed, args):
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        cases = _generate(Path(folder), args.only, seed)
        for case in random.Random(seed).sample(cases, min(args.cases or len(cases), len(cases))):
            verdict, reason = _check(case)
            tally[verdict] += 1
            if reason:
                print(
                    f"FAIL {case.name}, seed {seed}: {' '.join(reason.split())[:400]}", flush=True
                )
                if args.keep:
                    shutil.copytree(case, args.keep / case.name, dirs_exist_ok=True)
    return tally


def main():
    parser = argparse.ArgumentParser("utils/arm-suite", description=__doc__)
    add = parser.add_argument
    add("--seeds", type=int, nargs="+", default=[0], help="each makes some 2,000 cases")
    add("--only", default=_ALL_OF_1_0, metavar="REGEX", help="operators, in lower case")
    add("--cases", type=int, help="run only so many of each seed's cases")
    add("--jobs", type=int, default=1, help="seeds to run at once")
    add("--keep", type=Path, metavar="FOLDER", help="copy each case that fails here")
    args = parser.parse_args()
    with ThreadPoolExecutor(args.jobs) as pool:
        tally = sum(pool.map(functools.partial(_check_seed, args=args), args.seeds), Counter())
    for verdict, count in sorted(tally.items()):
        print(f"{count} {verdict}")
    return tally.total() > 0 and "FAIL" not in tally


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
