"""Random TOSA layers that between them reach every branch of the tuned kernels.

One function holds many unrelated layers, so that one start of tosa-run checks them all.
"""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

DTYPES = {"f32": np.float32, "i8": np.int8, "i16": np.int16, "i32": np.int32, "i1": np.bool_}
# Around the vector widths, and the groups of 2 and 4 that a dot product takes.
CHANNELS = [1, 2, 3, 4, 5, 7, 8, 12, 16, 17, 21, 24, 32, 42, 64, 72, 130]


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple
    element: str

    @property
    def type(self):
        if self.element == "shape":
            return f"!tosa.shape<{self.shape[0]}>"
        return "tensor<" + "".join(f"{size}x" for size in self.shape) + self.element + ">"


def _array(values):
    return "array<i64: " + ", ".join(map(str, values)) + ">"


class Layers:
    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.arguments, self.inputs, self.lines, self.results = [], [], [], []

    def pick(self, *choices):
        return choices[self.random.integers(len(choices))]

    def between(self, low, high):
        return int(self.random.integers(low, high + 1))

    def data(self, shape, element):
        if element == "f32":
            return self.random.uniform(-1, 1, shape).astype(np.float32)
        if element == "i1":
            return self.random.random(shape) < 0.5
        limits = np.iinfo(np.int16 if element == "i32" else DTYPES[element])
        # A quarter of the values are extremes, at which a saturating product would go wrong.
        span = (limits.max + 1) * 4 // 3
        values = self.random.integers(-span, span, shape).clip(limits.min, limits.max)
        return values.astype(DTYPES[element])

    def input(self, shape, element):
        self.arguments.append(Tensor(f"%in{len(self.inputs)}", tuple(shape), element))
        self.inputs.append(self.data(shape, element))
        return self.arguments[-1]

    def op(self, name, operands, shape, element=None, attributes=""):
        result = Tensor(f"%{len(self.lines)}", tuple(shape), element or operands[0].element)
        names, types = (", ".join(getattr(x, key) for x in operands) for key in ("name", "type"))
        call = f'"tosa.{name}"({names}) {{{attributes}}}'
        self.lines.append(f"{result.name} = {call} : ({types}) -> {result.type}")
        return result

    def constant(self, values, element):
        values = np.atleast_1d(np.asarray(values, DTYPES[element]))
        kind = Tensor("", values.shape, element).type
        text = f'values = dense<"0x{values.tobytes().hex()}"> : {kind}'
        return self.op("const", [], values.shape, element, text)

    def extents(self, values):
        text = f"values = dense<{[int(v) for v in values]}> : tensor<{len(values)}xindex>"
        return self.op("const_shape", [], [len(values)], "shape", text)

    def operand(self, shape, element):
        """Mostly a constant, which is packed, but at times an input, which is not."""
        if self.between(0, 4) == 0:
            return self.input(shape, element)
        return self.constant(self.data(shape, element), element)

    def zero_point(self, element):
        return self.pick(-128, -128, 0, self.between(-128, 127)) if element == "i8" else 0

    def rescale(self, x, element, shifts, zero=0):
        count = self.pick(1, x.shape[-1])
        multipliers = self.random.integers(1 << 30, 1 << 31, count)
        if self.between(0, 3) == 0:
            multipliers[:] = 1 << 30
        shifts = self.random.integers(shifts[0], shifts[1] + 1, count)
        mode = self.pick("DOUBLE_ROUND", "DOUBLE_ROUND", "SINGLE_ROUND")
        zeros = (self.zero_point(x.element), zero)
        return self.apply_rescale(x, element, multipliers, shifts, mode, zeros)

    def apply_rescale(self, x, element, multipliers, shifts, mode, zeros):
        operands = [x, self.constant(multipliers, "i32"), self.constant(shifts, "i8")]
        operands += [self.constant(zeros[0], x.element), self.constant(zeros[1], element)]
        text = (
            f"scale32 = true, rounding_mode = #tosa.rounding_mode<{mode}>, "
            f"per_channel = {str(len(shifts) > 1).lower()}, "
            "input_unsigned = false, output_unsigned = false"
        )
        return self.op("rescale", operands, x.shape, element, text)

    def clamp(self, x, low, high):
        text = f"min_val = {low} : {x.element}, max_val = {high} : {x.element}"
        return self.op("clamp", [x], x.shape, attributes=text)

    def epilogue(self, x, zero=None):
        """What follows a contraction: a rescale, an activation, a residual add."""
        if x.element == "f32":
            if self.pick(True, False):
                shape = [self.pick(1, size, size) for size in x.shape]
                x = self.op("add", [x, self.input(shape, "f32")], x.shape)
            return self.pick(x, self.clamp(x, 0.0, 0.75))
        if zero is None and self.between(0, 5) == 0:
            return x
        zero = self.zero_point("i8") if zero is None else zero
        x = self.rescale(x, "i8", self.pick((39, 42), (39, 42), (30, 62)), zero)
        x = self.pick(x, self.clamp(x, zero, self.between(zero, 127)), self.clamp(x, -100, 90))
        if self.between(0, 2) > 0:
            return x
        wide = [self.rescale(y, "i32", (10, 12)) for y in (x, self.input(x.shape, "i8"))]
        wide = [self.pick(y, self.rescale(y, "i32", (31, 34))) for y in wide]
        return self.rescale(self.op("add", wide, x.shape), "i8", (50, 52), zero)

    def window(self, dilates=True):
        """For each of two axes: input size, taps, stride, dilation, padding and output size."""
        axes = []
        for most in (5, self.pick(6, 20, 130)):
            taps, stride = self.pick(1, 1, 2, 3, 3, 3, 5, 11), self.pick(1, 1, 2, 3)
            dilation = self.pick(1, 1, 1, 2, 4) if dilates else 1
            reach, outputs = (taps - 1) * dilation + 1, self.between(1, most)
            needed = (outputs - 1) * stride + reach
            low = self.between(0, reach - 1) * self.pick(0, 1, 1)
            high = self.between(0, min(reach - 1, needed - low - 1)) * self.pick(0, 1, 1)
            axes.append((needed - low - high, taps, stride, dilation, (low, high), outputs))
        return zip(*axes, strict=True)

    def image(self, size, channels, element, zero):
        """An input, or what a kernel may read past or fuse with: a crop, a pad, a rescale."""
        batch, (height, width) = self.pick(1, 1, 2), size
        shape, source = (batch, height, width, channels), self.between(0, 5)
        if source == 0:
            x = self.input((batch, height + 2, width + 1, channels), element)
            return self.op("slice", [x, self.extents([0, 1, 1, 0]), self.extents(shape)], shape)
        if source == 1 and min(size) > 1:
            x = self.input((batch, height - 1, width - 1, channels), element)
            filler = self.constant(self.pick(zero, zero, 1), element)
            return self.op("pad", [x, self.extents([0, 0, 1, 0, 0, 1, 0, 0]), filler], shape)
        if source == 2 and element == "i8":
            return self.rescale(self.input(shape, "i32"), "i8", (38, 39), zero)
        return self.input(shape, element)

    def convolution(self, depthwise=False):
        element = self.pick("f32", "i8", "i8")
        total, zero = "f32" if element == "f32" else "i32", self.zero_point(element)
        size, taps, stride, dilation, pad, outputs = self.window()
        channels, filters = self.pick(*CHANNELS), self.pick(*CHANNELS)
        shape = (filters, *taps, channels := channels if depthwise else min(channels, 24))
        if depthwise:
            shape = (*taps, channels, self.pick(1, 1, 1, 3))
            filters = channels * shape[-1]
        x = self.image(size, channels, element, zero)
        operands = [x, self.operand(shape, element), self.operand([filters], total)]
        zeros = (zero, self.pick(0, 0, self.zero_point(element)))
        operands += [self.constant(value, element) for value in zeros]
        text = (
            f"pad = {_array(pad[0] + pad[1])}, stride = {_array(stride)}, "
            f"dilation = {_array(dilation)}, acc_type = {total}"
        )
        name = "depthwise_conv2d" if depthwise else "conv2d"
        return self.epilogue(self.op(name, operands, (x.shape[0], *outputs, filters), total, text))

    def depthwise(self):
        return self.convolution(depthwise=True)

    def matmul(self):
        element = self.pick("f32", "i8", "i8")
        batch, rows = self.pick(1, 1, 3), self.pick(1, 9, 49, 250)
        depth, columns = self.pick(*CHANNELS), self.pick(*CHANNELS)
        operands = [self.input((batch, rows, depth), element)]
        operands.append(self.operand((batch, depth, columns), element))
        operands += [self.constant(self.zero_point(element), element) for _ in range(2)]
        total = "f32" if element == "f32" else "i32"
        return self.epilogue(self.op("matmul", operands, (batch, rows, columns), total))

    def transposed_matmul(self):
        batch, rows = self.pick(1, 3), self.pick(1, 3, 7, 20)
        depth, columns = self.pick(5, 16, 64), self.pick(3, 4, 21, 64, 128)
        weights = self.input((batch, columns, depth), "f32")
        text = "perms = array<i32: 0, 2, 1>"
        weights = self.op("transpose", [weights], (batch, depth, columns), attributes=text)
        operands = [self.input((batch, rows, depth), "f32"), weights]
        operands += [self.constant(0, "f32") for _ in range(2)]
        return self.epilogue(self.op("matmul", operands, (batch, rows, columns)))

    def convolution_3d(self):
        element = self.pick("f32", "i8")
        total = "f32" if element == "f32" else "i32"
        taps, stride, dilation = (self.random.integers(1, 3, 3) for _ in range(3))
        outputs, pad = self.random.integers(2, 6, 3), self.random.integers(0, 2, 3)
        size = (outputs - 1) * stride + (taps - 1) * dilation + 1 - pad
        channels, filters, batch = self.pick(*CHANNELS[:9]), self.pick(*CHANNELS), self.pick(1, 2)
        operands = [self.input((batch, *size, channels), element)]
        operands += [self.operand((filters, *taps, channels), element), self.operand([1], total)]
        operands += [self.constant(self.zero_point(element), element), self.constant(0, element)]
        text = (
            f"pad = {_array(np.ravel([pad, 0 * pad], 'F'))}, stride = {_array(stride)}, "
            f"dilation = {_array(dilation)}, acc_type = {total}"
        )
        return self.epilogue(self.op("conv3d", operands, (batch, *outputs, filters), total, text))

    def long_rows(self):
        """Extremes of rows of either sign, with a NaN in some, and what holds for all of a row."""
        x = self.input((8, self.pick(40, 130, 300)), "f32")
        self.inputs[-1] += np.float32([-2, 0, 2, 0, 0, -2, 2, 0])[:, None]
        self.inputs[-1][3:7, self.between(0, 39)] = [np.nan, -np.nan, np.nan, -np.nan]
        name = self.pick("max", "min", "any", "all")
        if name in ("any", "all"):
            x = self.op("greater", [x, self.constant([[0]], "f32")], x.shape, "i1")
        return self.op(f"reduce_{name}", [x], (8, 1), attributes="axis = 1 : i32")

    def updates(self):
        """Writes of rows, between which older and newer versions are read."""
        shape = (1, 6, self.pick(1, 5, 16))
        versions = [self.input(shape, "i32")]
        row = self.input((1, 1, shape[2]), "i32")

        def cut(x, first, count):
            size = (1, count, shape[2])
            return self.op("slice", [x, self.extents([0, first, 0]), self.extents(size)], size)

        for _ in range(4):
            x, at = versions[-1], self.between(1, 4)
            if self.pick(True, False):
                row = self.op("add", [row, cut(self.pick(*versions), at + 1, 1)], row.shape)
            if self.pick(True, False):
                x = self.op("scatter", [x, self.constant([[at]], "i32"), row], shape)
            else:
                parts = [cut(x, 0, at), row, cut(x, at + 1, 5 - at)]
                x = self.op("concat", parts, shape, None, "axis = 1 : i32")
            versions.append(x)
        return x

    def repeats(self):
        """So many layers alike that they share a kernel."""
        x = self.input((1, 4, 16), "i8")
        parts = [self.rescale(self.rescale(x, "i32", (10, 12)), "i8", (50, 52)) for _ in range(12)]
        return self.op("concat", parts, (12, 4, 16), None, "axis = 0 : i32")

    def pooling(self):
        element = self.pick("f32", "i8", "i16")
        size, taps, stride, _, pad, outputs = self.window(dilates=False)
        x = self.image(size, self.pick(*CHANNELS), element, 0)
        shape = (x.shape[0], *outputs, x.shape[3])
        text = (
            f"pad = {_array(pad[0] + pad[1])}, stride = {_array(stride)}, kernel = {_array(taps)}"
        )
        if self.pick(True, False):
            return self.op("max_pool2d", [x], shape, attributes=text)
        zeros = [self.constant(self.zero_point(element), element) for _ in range(2)]
        text += f", acc_type = {'f32' if element == 'f32' else 'i32'}"
        return self.op("avg_pool2d", [x, *zeros], shape, attributes=text)

    def reduction(self):
        name, element = self.pick(("sum", "f32"), ("sum", "i32"), ("max", "i8"), ("min", "f32"))
        x, axis = (
            self.input([self.pick(*CHANNELS[:13]) for _ in range(3)], element),
            self.pick(0, 1, 2, 2),
        )
        shape = [1 if i == axis else size for i, size in enumerate(x.shape)]
        x = self.op(f"reduce_{name}", [x], shape, attributes=f"axis = {axis} : i32")
        return self.op("tanh", [x], shape) if element == "f32" else x

    def transpose(self, x):
        order = self.random.permutation(3).tolist()
        text = "perms = " + _array(order).replace("i64", "i32")
        return self.op("transpose", [x], [x.shape[i] for i in order], attributes=text)

    def rearrange(self, x):
        shape, axis, choice = list(x.shape), self.between(0, 2), self.between(1, 6)
        if choice == 1:
            shape = self.random.permutation(shape).tolist()
            return self.op("reshape", [x, self.extents(shape)], shape)
        if choice == 2:
            starts = [self.between(0, size // 3) for size in shape]
            shape = [self.between(1, size - at) for size, at in zip(shape, starts, strict=True)]
            return self.op("slice", [x, self.extents(starts), self.extents(shape)], shape)
        if choice == 3:
            amounts = self.random.integers(0, 3, (3, 2))
            operands = [x, self.extents(amounts.ravel()), self.operand([1], x.element)]
            return self.op("pad", operands, shape + amounts.sum(1))
        if choice == 4:
            shape[axis] = self.between(1, 9)
            other = self.input(shape, x.element)
            shape[axis] += x.shape[axis]
            return self.op("concat", [other, x], shape, None, f"axis = {axis} : i32")
        if choice == 5:
            return self.op("reverse", [x], shape, None, f"axis = {axis} : i32")
        if x.element == "i8":
            return self.op("table", [x, self.operand([256], "i8")], shape)
        extents = self.pick([self.pick(1, size) for size in shape], [1, 1, shape[2]])
        other = self.pick(self.input, self.operand)(extents, x.element)
        above = self.op("greater", [x, other], shape, "i1")
        return self.op("select", [above, other, x], shape, x.element)

    def elementwise(self):
        if self.between(0, 2) == 0:
            x = self.matmul()
        else:
            shape = (self.between(1, 4), self.between(1, 20), self.pick(*CHANNELS))
            x = self.input(shape, self.pick("f32", "i8", "i32"))
        for _ in range(3):
            x = self.pick(self.transpose, self.rearrange, self.rearrange)(x)
        if x.element == "i32" and self.pick(True, False):
            x = self.op("greater", [x, self.input(x.shape, "i32")], x.shape, "i1")
            return self.transpose(self.op("logical_xor", [x, self.input(x.shape, "i1")], x.shape))
        return x

    def add(self, count):
        kinds = [self.convolution, self.depthwise, self.matmul, self.elementwise] * 2
        kinds += [self.pooling, self.reduction, self.transposed_matmul, self.convolution_3d]
        kinds += [self.long_rows, self.updates, self.repeats]
        self.results += [kinds[i % len(kinds)]() for i in range(count)]
        return self

    def write(self, folder):
        """Writes the module and its inputs, and returns tosa-run's arguments for them."""
        folder.mkdir(parents=True, exist_ok=True)
        arguments = ", ".join(f"{x.name}: {x.type}" for x in self.arguments)
        types = ", ".join(x.type for x in self.results)
        names = ", ".join(x.name for x in self.results)
        body = "\n".join([*self.lines, f"return {names} : {types}"])
        model = folder / "layers.mlir"
        model.write_text(f"func.func @main({arguments}) -> ({types}) {{\n{body}\n}}\n")
        for i, values in enumerate(self.inputs):
            np.save(folder / f"input{i}.npy", values)
        return [model, *(f"--input={folder}/input{i}.npy" for i in range(len(self.inputs)))]

    def run(self, folder, *options):
        command = ["tosa-run", *self.write(Path(folder)), f"--output-dir={folder}", *options]
        subprocess.run(command, check=True)
        return [np.load(f"{folder}/output{i}.npy") for i in range(len(self.results))]

    def compare(self, actual, expected, context):
        for result, got, wanted in zip(self.results, actual, expected, strict=True):
            message = f"{result.name} with {context}"
            if result.element == "f32":
                # Sums of up to 3000 products below 1, with one rounding each or two.
                np.testing.assert_allclose(got, wanted, 1e-5, 1e-4, err_msg=message, strict=True)
            else:
                np.testing.assert_array_equal(got, wanted, message, strict=True)
