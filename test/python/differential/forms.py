"""Other forms of a case that must give the same results, as people write them in TFL text."""

import re
import zlib

import numpy as np

FORMS = {
    "unranked": "results are unranked, and plain constants are arith.constant",
    "batch": "also, the first size of each input is dynamic",
    "dynamic": "also, sizes of the inputs are dynamic anywhere",
    "arguments": "weights and biases are inputs",
    "constant": "inputs are constants",
    "int8": "--tosa-convert-tfl-uint8 runs first",
}
DYNAMIC_FORMS = ("batch", "dynamic")
TEXT_FORMS = ("unranked", *DYNAMIC_FORMS)

# The reasons for which a form may be refused although the stored model converts.
_NEEDS_A_SIZE = r"dynamic|unknown|static|not a constant"
_EXCUSES = {
    "batch": _NEEDS_A_SIZE,
    "dynamic": _NEEDS_A_SIZE,
    "arguments": r"constant",
}

_TYPE = r"none|tensor<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>"
_SIZES = re.compile(r"tensor<((?:(?:\d+|\?)x)*)")
_OP = re.compile(r' *(?:(%\w+)(?::\d+)? = )?"([\w.]+)"\(([^)]*)\)')
_SIGNATURE = re.compile(r"(.* : )\((.*)\) -> (.*?)( loc\(.*)")
# The ops whose result shapes do not follow from their operands.
_STATES_ITS_SHAPE = re.compile(r".*const|tfl\.(stablehlo_.*|var_handle|custom|select)")


def is_excused(form, fault):
    # A device may lack an operator, if the check says which.
    if re.search("error: .*target '.*' cannot run ([A-Z]|func.return)", fault):
        return True
    if form == "odd-scales":
        # A clear refusal will do, where the kernel ignores what makes no sense.
        return (
            "error: " in fault
            and not fault.startswith(("run", "validate"))
            and "crashed" not in fault
        )
    return form in _EXCUSES and bool(re.search(f"cannot convert.*({_EXCUSES[form]})", fault))


def reshape_case(case, form):
    """Moves values between the constants and the inputs of a case, as its form asks."""
    case.form = form
    graph = case.graph
    if form == "constant":
        for tensor, values in zip(graph.inputs, case.inputs, strict=True):
            tensor.data, tensor.shape_signature = values, None
        graph.inputs, case.inputs = [], []
    if form == "arguments":
        for tensor in graph.tensors():
            is_weight = tensor.quantization or tensor.type[0] == "f"
            is_plain = tensor.sparsity is None and tensor.type != "i4" and not tensor.is_variable
            if tensor.data is not None and tensor.data.size > 1 and is_weight and is_plain:
                graph.inputs.append(tensor)
                case.inputs.append(np.reshape(tensor.data, tensor.shape))
                tensor.data = None


def _hide_sizes(tensor_type, form, name):
    sizes = _SIZES.match(tensor_type)[1].split("x")[:-1]
    # The same case hides the same sizes, whichever others share its model.
    bits = zlib.crc32(name.encode()) if form == "dynamic" else form == "batch"
    sizes = ["?" if bits >> i & 1 else size for i, size in enumerate(sizes)]
    return _SIZES.sub("tensor<" + "".join(size + "x" for size in sizes), tensor_type)


def _retype(line, op, types):
    """Gives the line that ends `op` the operand types in `types`, and unranked results."""
    result, name, operands = op.groups()
    head, operand_types, result_types, location = _SIGNATURE.fullmatch(line).groups()
    operands = re.findall(r"%[\w#]+", operands)
    pairs = zip(operands, re.findall(_TYPE, operand_types), strict=True)
    operand_types = [types.get(operand, known) for operand, known in pairs]
    if not _STATES_ITS_SHAPE.fullmatch(name):
        result_types = _SIZES.sub("tensor<*x", result_types)
    for i, result_type in enumerate(re.findall(_TYPE, result_types)):
        types[result] = types[f"{result}#{i}"] = result_type
    if "is_variable" not in line:
        head = head.replace('"tfl.pseudo_const"', '"arith.constant"')
    return f"{head}({', '.join(operand_types)}) -> {result_types}{location}", operand_types


def loosen(text, form, input_names):
    """Loosens the types of the first function in generic text that has locations."""
    lines = text.splitlines()
    start = next(i for i, line in enumerate(lines) if '"func.func"' in line)
    types, open_ops = {}, []
    arguments = re.findall(rf"(%arg\d+): ({_TYPE})", lines[start + 1])
    for (argument, known), name in zip(arguments, input_names, strict=True):
        types[argument] = _hide_sizes(known, form, name)
        lines[start + 1] = lines[start + 1].replace(
            f"{argument}: {known}", f"{argument}: {types[argument]}"
        )
    inputs = ", ".join(types.values())

    for i in range(start + 1, len(lines)):
        op = _OP.match(lines[i])
        if op and lines[i].endswith("({"):
            open_ops.append(op)
        elif op or lines[i].lstrip().startswith("})"):
            op = op or open_ops.pop()
            lines[i], returned = _retype(lines[i], op, types)
            if op[2] == "func.return":
                break
    signature = f"function_type = ({inputs}) -> ({', '.join(returned)}), "
    lines[start] = re.sub(r"function_type = .*?, (?=res_attrs)", signature, lines[start])
    return "\n".join(lines)
