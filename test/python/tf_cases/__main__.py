"""Converts TF operators, runs them, and compares the results with NumPy's."""

import argparse
import inspect
import sys

import numpy as np

from . import elementwise, layers, layout
from .case import check

_FAMILIES = {"elementwise": elementwise, "layers": layers, "layout": layout}


def _run_in_tensorflow(case):
    """The case's results from TensorFlow's CPU kernel, or None if there is none."""
    import tensorflow as tf
    from tensorflow.python.framework import op_def_registry

    definition = op_def_registry.get(case.operator)
    arguments, operands = dict(case.attributes), [tf.constant(x) for x in case.arrays]
    function = getattr(tf.raw_ops, case.operator)
    names = inspect.signature(function).parameters
    for name, parameter in zip(names, definition.input_arg, strict=False):
        count = len(case.operands) - len(definition.input_arg) + 1 if parameter.number_attr else 1
        taken, operands = operands[:count], operands[count:]
        arguments[name] = taken if parameter.number_attr else taken[0]
    result_type = definition.output_arg[0].type_attr
    if result_type and result_type not in {each.type_attr for each in definition.input_arg}:
        arguments[result_type] = case.expected[0].dtype
    try:
        results = tf.nest.flatten(function(**arguments))
    except (tf.errors.OpError, NotImplementedError) as error:
        print(f"NumPy's result stands for {case}: {str(error)[:160]}")
        return None
    return [np.asarray(result) for result in results[: len(case.expected)]]


def main():
    parser = argparse.ArgumentParser("tf_cases", description=__doc__)
    parser.add_argument("families", nargs="+", choices=_FAMILIES)
    parser.add_argument("--seeds", type=int, default=1, help="how many draws of the values")
    parser.add_argument("--tensorflow", action="store_true", help="compare with TensorFlow's")
    parser.add_argument("--tuned", action="store_true", help="run the tuned code, not -O0")
    args = parser.parse_args()
    faults = []
    for seed in range(args.seeds):
        rng = np.random.default_rng(seed)
        cases = [case for name in args.families for case in _FAMILIES[name].draw(rng)]
        for case in cases if args.tensorflow else []:
            case.expected = _run_in_tensorflow(case) or case.expected
        faults += check(cases, *([] if args.tuned else ["-O0"]))
        print(f"seed {seed}: {len(cases)} cases")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
