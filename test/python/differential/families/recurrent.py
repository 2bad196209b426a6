"""RNN, SVDF and LSTM, in float, hybrid and integer forms."""

import numpy as np
from litert_oracle import MICRO
from tflite_builder import Operator, Quantization, Tensor, constant

from ..registry import recipe
from .parameters import symmetric


def _both_forms(operators):
    def register(function):
        return recipe({operators: "f32"})(recipe({operators: "f32"}, "hybrid")(function))

    return register


def _weights(d, *shape):
    if d.quantized or d.variant == "hybrid":
        return symmetric(d, shape, largest=d.real(0.2, 0.6))
    return constant(d.array(shape, between=(-0.6, 0.6)))


def _bias(d, size, scale=None):
    real = d.array([size], "f32", between=(-1, 1))
    if scale is None:
        return constant(real)
    quantization = Quantization.per_tensor(scale)
    return constant(quantization.quantize(real, "i32"), "i32", quantization)


def _scale(tensor):
    return tensor.quantization.scales[0]


def _state(shape, stored_type="f32", quantization=None):
    return Tensor(stored_type, shape, quantization, is_variable=True)


def _input(d, batch, options):
    """One step's input or, for a sequence operator, all of them."""
    steps = (batch,)
    if "SEQUENCE" in d.operator:
        options["time_major"] = d.flip()
        length = d.choice(1, d.int(2, 5), d.int(6, 20))
        steps = (length, batch) if options["time_major"] else (batch, length)
    return d.input((*steps, d.int(1, 7)))


def _options(d, *activations):
    return {
        "fused_activation_function": d.choice(*activations),
        "asymmetric_quantize_inputs": d.flip(),
    }


def _rnn_cell(d, batch, depth, units):
    matrices = [_weights(d, units, depth), _weights(d, units, units)]
    return [*matrices, _bias(d, units), _state((batch, units))]


@_both_forms("RNN UNIDIRECTIONAL_SEQUENCE_RNN")
def rnn(d):
    batch, options = d.int(1, 3), _options(d, "TANH", "RELU", "RELU6", "RELU_N1_TO_1", "NONE")
    x = _input(d, batch, options)
    return d.op([x, *_rnn_cell(d, batch, x.shape[-1], d.int(1, 6))], **options)


def _bidirectional_op(d, inputs, options):
    merge = d.flip()
    if not (merge and "LSTM" in d.operator and not options["time_major"]):
        outputs = [d.result() for _ in range(1 if merge else 2)]
        return d.add(d.operator, inputs, outputs, merge_outputs=merge, **options)
    # LiteRT's merged result varies from run to run here, so this joins its separate ones.
    halves = d.add(d.operator, inputs, [d.result(), d.result()], merge_outputs=False, **options)
    d.graph.operators.pop()
    joined = np.concatenate([d.value(half) for half in halves], -1)
    return d.define(inputs, [joined], merge_outputs=True, **options)


def _second_input(d, x):
    """None, or a second input; and whether it has weights of its own.

    Without them, it takes the place of the input in the backward direction.
    """
    if d.flip():
        return None, False
    return d.input(x.shape), d.flip()


@_both_forms("BIDIRECTIONAL_SEQUENCE_RNN")
def bidirectional_rnn(d):
    batch, options = d.int(1, 3), _options(d, "TANH", "RELU", "RELU6")
    x = _input(d, batch, options)
    depth, sizes = x.shape[-1], d.ints(1, 5, 2)
    second, weighted = _second_input(d, x)
    cells = [tensor for units in sizes for tensor in _rnn_cell(d, batch, depth, units)]
    extra = [_weights(d, units, depth) if weighted else None for units in sizes]
    return _bidirectional_op(d, [x, *cells, second, *extra], options)


@_both_forms("SVDF")
@recipe({"SVDF": "qi8"})
def svdf(d):
    batch, depth, units, rank, memory = d.int(1, 3), *d.ints(1, 6, 2), d.int(1, 3), d.int(1, 6)
    filters = units * rank
    x, feature = d.input((batch, depth)), _weights(d, filters, depth)
    if not d.quantized:
        inputs = [x, feature, _weights(d, filters, memory), d.choice(None, _bias(d, units))]
        state = _state((batch, memory * filters))
        return d.op([*inputs, state], rank=rank, **_options(d, "NONE", "RELU", "RELU6", "TANH"))
    time = symmetric(d, (filters, memory), "i16", largest=0.5)
    largest = 128 * _scale(x)
    # The products of state and time weights must add up within 32 bits.
    state_scale = largest * d.real(1, 3) / 4096
    state = _state((batch, memory * filters), "i16", Quantization.per_tensor(state_scale))
    bias = d.choice(None, _bias(d, units, state_scale * _scale(time)))
    result = Tensor("i8", (), Quantization.per_tensor(largest / d.real(60, 300), d.int(-100, 50)))
    return d.op(
        [x, feature, time, bias, state], result, rank=rank, fused_activation_function="RELU"
    )


class _LstmCell:
    """The tensors of one direction, of the form that `_lstm_form` gives."""

    def __init__(self, d, x, batch, form, normalizes, peephole_chance=0.4):
        self.d = d
        self.units, projected, self.coupled = form
        units, projects, width = self.units, projected is not None, projected or self.units

        self.input_weights = self.gates(lambda: _weights(d, units, x.shape[-1]))
        self.recurrent_weights = self.gates(lambda: _weights(d, units, width))
        self.peepholes = self.gates(self._peephole, 3) if d.flip(peephole_chance) else [None] * 3
        self.norms = self.gates(self._norm) if normalizes else [None] * 4
        self.projection = [_weights(d, width, units) if projects else None, None]
        self.intermediates = []
        if d.quantized:
            self._add_integer_tensors(x, batch, width)
            return
        self.biases = self.gates(lambda: _bias(d, units))
        if projects and d.flip():
            self.projection[1] = _bias(d, width)
        self.states = [_state((batch, width)), _state((batch, units))]

    def gates(self, make, count=4):
        """One tensor for each gate. The first is the input gate, which a coupled cell lacks."""
        return [None if self.coupled else make()] + [make() for _ in range(count - 1)]

    def _peephole(self):
        if self.d.quantized:
            return symmetric(self.d, [self.units], "i16", largest=0.5)
        return _weights(self.d, self.units)

    def _norm(self):
        if self.d.quantized:
            return symmetric(self.d, [self.units], "i16", largest=1.5)
        return constant(self.d.array([self.units], between=(0.3, 1.5)))

    def _add_integer_tensors(self, x, batch, width):
        d = self.d
        hidden = Quantization.per_tensor(d.real(1.2, 2) / 255, d.int(-20, 20))
        output = hidden
        if self.projection[0]:
            output = Quantization.per_tensor(d.real(1.5, 4) / 255, d.int(-30, 30))
            if d.flip():
                self.projection[1] = _bias(d, width, hidden.scales[0] * _scale(self.projection[0]))
        self.biases = [
            weights and _bias(d, self.units, _scale(n) / 1024 if n else _scale(x) * _scale(weights))
            for weights, n in zip(self.input_weights, self.norms, strict=True)
        ]
        cell = Quantization.per_tensor(2.0 ** -d.int(9, 15))
        self.states = [
            _state((batch, width), "i8", output),
            _state((batch, self.units), "i16", cell),
        ]
        gates = [Quantization.per_tensor(d.real(8, 30) / 32768) for _ in range(4)]
        self.intermediates = [Tensor("i16", (0,), gate) for gate in gates]
        self.intermediates.append(Tensor("i8", (0,), hidden))

    def parameters(self):
        matrices = self.input_weights + self.recurrent_weights
        return matrices + self.peepholes + self.biases + self.projection


def _lstm_form(d):
    """The number of units, the projection's width if any, and whether gates are coupled."""
    units = d.int(2, 6)
    # LiteRT's integer kernel overruns its buffers if a projection widens.
    return units, d.choice(None, d.int(1, units if d.quantized else 6)), d.flip(0.3)


def _lstm_options(d):
    options = _options(d, *(["TANH"] if d.quantized else ["TANH", "TANH", "RELU6", "RELU_N1_TO_1"]))
    clips = {name: d.choice(0.0, d.real(0.3, 3)) for name in ("cell_clip", "proj_clip")}
    return options | clips


@_both_forms("LSTM UNIDIRECTIONAL_SEQUENCE_LSTM")
@recipe({"LSTM UNIDIRECTIONAL_SEQUENCE_LSTM": "qi8"})
def lstm(d):
    batch, options = d.int(1, 3), _lstm_options(d)
    x = _input(d, batch, options)
    cell = _LstmCell(d, x, batch, _lstm_form(d), d.flip(0.4))
    # Files from before layer normalization have 20 operands.
    norms = cell.norms if any(cell.norms) or d.quantized or d.flip() else []
    inputs = [x, *cell.parameters(), *cell.states, *norms]
    result = cell.states[0].like()
    return d.append(Operator(d.operator, inputs, [result], options, b"", cell.intermediates))


@recipe({"UNIDIRECTIONAL_SEQUENCE_LSTM": "f32 qi8 qi16"}, "plain")
def plain_lstm(d):
    """With no optional part, as converters write it and TFLite Micro runs it."""
    batch, options = d.int(1, 3), _lstm_options(d) | {"fused_activation_function": "TANH"}
    x = _input(d, batch, options)
    cell = _LstmCell(d, x, batch, (d.int(2, 9), None, False), False, peephole_chance=0)
    if d.type == "i16":
        cell.biases = [constant(b.data, "i64", b.quantization) for b in cell.biases]
        hidden = Quantization.per_tensor(d.real(1, 2) / 32767)
        cell.states[0] = _state(cell.states[0].shape, "i16", hidden)
        cell.intermediates[4] = Tensor("i16", (0,), hidden)
    inputs = [x, *cell.parameters(), *cell.states, *cell.norms]
    result = cell.states[0].like((*x.shape[:2], cell.units))
    operator = Operator(d.operator, inputs, [result], options, b"", cell.intermediates)
    if d.type != "i16":
        return d.append(operator)
    # Only TFLite Micro has this kernel.
    d.graph.operators, d.graph.outputs = [operator], [result]
    d.record([result], d.reference.run(MICRO, d.graph, [d.value(x)]))
    return result


@recipe({"UNIDIRECTIONAL_SEQUENCE_LSTM": "f32"}, "diagonal")
def diagonal_lstm(d):
    batch, units, options = d.int(1, 3), d.int(2, 6), _lstm_options(d)
    x = _input(d, batch, options)
    cell = _LstmCell(d, x, batch, (units, None, False), False)
    cell.recurrent_weights = cell.gates(lambda: _weights(d, units))
    inputs = [x, *cell.parameters(), *cell.states, *cell.norms]
    return d.op(inputs, diagonal_recurrent_tensors=True, **options)


@_both_forms("BIDIRECTIONAL_SEQUENCE_LSTM")
def bidirectional_lstm(d):
    batch, options = d.int(1, 3), _lstm_options(d)
    x = _input(d, batch, options)
    second, weighted = _second_input(d, x)
    form = _lstm_form(d)
    forward, backward = (_LstmCell(d, x, batch, form, False) for _ in range(2))
    inputs = [x, *forward.parameters(), *backward.parameters(), *forward.states, *backward.states]
    inputs.append(second)
    for cell in (forward, backward):
        shape = (cell.units, x.shape[-1])
        inputs += cell.gates(lambda s=shape: _weights(d, *s)) if weighted else [None] * 4
    return _bidirectional_op(d, inputs, options)


@recipe({"LSTM": "f32 qu8"}, "basic")
def basic_lstm(d):
    """The older kernel, with one matrix for all gates, and its state as operands and results."""
    batch, depth, units = d.int(1, 3), d.int(1, 6), d.int(1, 6)
    shape = (4 * units, depth + units)
    if d.quantized:
        unit_range = Quantization.per_tensor(1 / 128, 128)
        x = d.input((batch, depth), quantization=unit_range)
        matrix = constant(d.array(shape), "u8", Quantization.per_tensor(1 / 150, d.int(100, 150)))
        bias = _bias(d, 4 * units, _scale(x) * _scale(matrix))
        cell = _state((batch, units), "i16", Quantization.per_tensor(2.0**-11))
    else:
        x, matrix, bias = d.input((batch, depth)), _weights(d, *shape), _bias(d, 4 * units)
        cell = _state((batch, units))
    hidden = _state((batch, units), x.type, x.quantization)
    outputs = [hidden.like(), cell.like(), x.like(), cell.like()]
    inputs = [x, hidden, matrix, bias, cell]
    return d.add("LSTM", inputs, outputs, kernel_type="BASIC", fused_activation_function="TANH")[:2]
