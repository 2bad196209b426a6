"""Top-k and non-maximum suppression."""

import numpy as np
from flatbuffers import flexbuffers
from tflite_builder import Operator, Quantization, constant

from ..draw import indices
from ..registry import QUANTIZED, recipe


@recipe({"TOPK_V2": f"f32 {QUANTIZED} i32 i64"})
def top_k(d):
    x = d.source(1, 4, extreme=True)
    k = indices(d.int(1, x.shape[-1]), d.choice("i32", "i32", "i16"))
    return d.add(d.operator, [x, k], [x.like(), d.result(d.choice("i32", "i32", "i16"))])


@recipe({"TOPK_V2": "f32 qi8 i32"}, "long")
def top_k_of_long_rows(d):
    """So many that the rows are sorted."""
    x = d.input((d.int(1, 3), d.int(450, 600)), extreme=True)
    return d.add(d.operator, [x, indices(d.int(441, x.shape[-1]))], [x.like(), d.result("i32")])


@recipe({"TOPK_V2": "f32 qi8 i32"}, "selected")
def top_k_by_selection(d):
    """So few of so many that a boundary is searched for, at times among groups."""
    x = d.input((d.int(1, 3), d.choice(d.int(512, 900), d.int(5000, 40_000))), extreme=True)
    k = indices(d.choice(d.int(17, 60), d.int(200, 280)))
    return d.add(d.operator, [x, k], [x.like(), d.result("i32")])


def _distinct_scores(d, shape):
    """Scores below 1 with no ties, whose order LiteRT leaves to the C++ library."""
    count = np.prod(shape)
    return (d.rng.permutation(count).reshape(shape) + d.real(0.1, 0.9)) / count


@recipe({"NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5": "f32"})
def non_max_suppression(d):
    count = d.int(1, 30)
    # Either corner may come first.
    corners = d.array((count, 4), between=(0, 1))
    # On a grid, some boxes have no area and some are equal.
    boxes = d.feed(np.round(corners * 8) / 8 if d.flip(0.3) else corners)
    inputs = [boxes, d.feed(_distinct_scores(d, [count])), indices(d.int(1, count + 2))]
    inputs += [d.operand((), between=(0.05, 0.7)), d.operand((), between=(0, 0.7))]
    outputs = [d.result("i32"), d.result("i32")]
    if d.operator.endswith("V5"):
        inputs.append(constant(d.choice(0, d.real(0.1, 1)), "f32"))
        outputs.insert(1, d.result())
    return d.add(d.operator, inputs, outputs)


@recipe({"TFLite_Detection_PostProcess": "f32 qu8"})
def detection_post_process(d):
    boxes, classes, regular = d.int(2, 30), d.int(1, 4), d.flip()
    per_detection = 1 if regular else d.choice(1, d.int(1, classes))

    def tensor(real, scale, zero_point, constant_chance=0):
        if not d.quantized:
            return d.feed(real, constant_chance=constant_chance)
        quantization = Quantization.per_tensor(scale, zero_point)
        return d.feed(quantization.quantize(real, "u8"), None, quantization, constant_chance)

    inputs = [
        tensor(d.array((1, boxes, d.choice(4, 4, 6)), "f32", between=(-2, 2)), 1 / 60, 128),
        tensor(_distinct_scores(d, (1, boxes, classes + d.int(0, 1))), 1 / 255, 0),
        tensor(d.array((boxes, 4), "f32", between=(0.2, 0.8)), 1 / 255, 0, constant_chance=1),
    ]
    options = {
        "max_detections": d.int(1, 10),
        "max_classes_per_detection": per_detection,
        "detections_per_class": d.int(1, 6),
        "use_regular_nms": regular,
        "nms_score_threshold": d.real(0, 0.8),
        "nms_iou_threshold": d.real(0.1, 0.8),
        "num_classes": classes,
        "y_scale": 10.0,
        "x_scale": d.real(5, 10),
        "h_scale": 5.0,
        "w_scale": d.real(3, 6),
    }
    outputs = [d.result("f32") for _ in range(4)]
    d.append(Operator(d.operator, inputs, outputs, {}, bytes(flexbuffers.Dumps(options))))
    # LiteRT leaves the rows after the last detection unwritten.
    found = int(d.values[outputs[3]][0]) * per_detection
    for output in outputs[:3]:
        d.values[output][:, found:] = 0
    return outputs
