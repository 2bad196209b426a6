# RUN: %python %s
# UNSUPPORTED: sanitizers

"""A small file that asks for too much is refused, or converts without it, in 2 GiB of memory."""

import resource
import subprocess

CONVERT = ["--tfl-to-tosa-pipeline", "--tosa-lower-to-linalg"]
MANY = 100_000


def check(text, *flags, refusal=None):
    done = subprocess.run(
        ["tosa-opt", "--mlir-disable-threading", *flags],
        input=text,
        text=True,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
    )
    said = (text[:200], done.stderr[:1000])
    assert done.returncode == (refusal is not None) and (refusal or "") in done.stderr, said
    assert len(done.stdout) < 32 << 20, said


def attribute(value, aliases=""):
    return f"{aliases}module attributes {{a.b = {value}}} {{}}"


def aliases(count, body):
    return "#a0 = [1]\n" + "".join(f"#a{i + 1} = {body.format(i)}\n" for i in range(count))


DEEP = "the nesting is past the limit of 1024"
check(attribute("[" * 1000 + "]" * 1000))
check(attribute("[" * MANY + "]" * MANY), refusal="<stdin>:1: " + DEEP)
check("module {\n" * MANY + "}" * MANY, refusal="<stdin>:1025: " + DEEP)
check(attribute("tuple<() -> " * MANY), refusal=DEEP)
check(attribute(f"affine_map<(d) -> ({'-' * MANY}d)>"), refusal=DEEP)
check(attribute(f"affine_map<(d) -> ({'d mod 7 + ' * MANY}d)>"), refusal=DEEP)
check(attribute(f"#a{MANY}", aliases(MANY, "[#a{0}]")), refusal=DEEP)
check(attribute("#a40", aliases(40, "[#a{0}, #a{0}]")), refusal="1 MiB longer than the file")
check("func.func @f() { return %0#2000000000 : i1 }", refusal="no op has a result #2000000000")
check(attribute("array<index: 1>"), refusal="an array cannot hold 'index'")
# These are no brackets.
check(attribute('"\\\\\\"' + "[" * MANY + '"') + "// " + "(" * MANY)
check(attribute(f"[{'affine_set<(d) : (d <= 5, d >= 1)>, ' * 2000} 0]"))


def function(*steps, argument="tensor<f32>"):
    """Step n is an op, the steps that it reads, its attributes and its type. Step 0 is given."""
    types, lines = [argument], []
    for name, sources, attributes, result in steps:
        operands = ", ".join(f"%{i}" for i in sources)
        signature = f"({', '.join(types[i] for i in sources)}) -> {result}"
        lines.append(f'%{len(types)} = "{name}"({operands}) {{{attributes}}} : {signature}')
        types.append(result)
    body = "\n".join([*lines, f"return %{len(steps)} : {types[-1]}"])
    return f"func.func @main(%0: {argument}) -> {types[-1]} {{\n{body}\n}}"


def constant(values, type_, name="tf.Const"):
    return name, [], f"value = dense<{values}> : tensor<{type_}>", f"tensor<{type_}>"


ANY, HUGE = "tensor<*xf32>", "100000x250000x"
doubling = [("tf.ConcatV2", [i, i, 1], "", ANY) for i in range(2, 36)]
check(function(constant(0, "i32"), constant([1.0, 2.0], "2xf32"), *doubling), *CONVERT)
band = ("tf.MatrixBandPart", [0, 1, 1], "", ANY)
check(function(constant(1, "i32"), band, argument=f"tensor<{HUGE}f32>"), *CONVERT)
diagonal = function(("tf.MatrixDiagPart", [0], "", ANY), argument=f"tensor<{HUGE}f32>")
check(diagonal, *CONVERT, refusal="fewer than 2^31 elements")

splat = constant(1.0, HUGE + "f32")
check(function(splat, ("tf.FakeQuantWithMinMaxArgs", [1], "", ANY)), *CONVERT)
scaled = [("tf.MatMul", [0, 1], "", ANY), constant(2.0, "f32"), ("tf.Mul", [2, 3], "", ANY)]
check(function(splat, *scaled, argument="tensor<1x100000xf32>"), *CONVERT)

quantized = f"tensor<{HUGE}!quant.uniform<u8:f32, 0.5>>"
for stored in ("ui8", "i32"):
    value = f"qtype = {quantized}, value = dense<7> : tensor<{HUGE}{stored}>"
    text = function(("tfl.pseudo_qconst", [], value, quantized), ("tfl.dequantize", [1], "", ANY))
    for flags in (CONVERT, ["--tfl-fold-quantization"], ["--tosa-convert-tfl-uint8"]):
        check(text, *flags)
