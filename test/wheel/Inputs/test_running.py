from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tosa_opt
from numpy.testing import assert_allclose, assert_array_equal

A, B = np.float32([5, 7]), np.float32([1, 2])
COUNTER = b"""
tosa.variable @total = dense<[10.0, 20.0]> : tensor<2xf32>
func.func @add(%x: tensor<2xf32>) -> tensor<2xf32> {
  %old = tosa.variable_read @total : tensor<2xf32>
  %new = tosa.add %old, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  tosa.variable_write @total, %new : tensor<2xf32>
  return %new : tensor<2xf32>
}
func.func @get() -> tensor<2xf32> {
  %old = tosa.variable_read @total : tensor<2xf32>
  return %old : tensor<2xf32>
}"""


def identity(element):
    return f"""func.func @main(%x: tensor<3x{element}>) -> tensor<3x{element}> {{
      %0 = tosa.identity %x : (tensor<3x{element}>) -> tensor<3x{element}>
      return %0 : tensor<3x{element}> }}""".encode()


@pytest.mark.parametrize("threads", [1, 2])
def test_gives_the_results_of_litert(threads):
    (scores,) = tosa_opt.load("model.tflite", threads=threads).run(np.load("image.npy"))
    assert_array_equal(scores, np.load("litert.npy"))


def test_names_and_signatures():
    signatures = tosa_opt.load("pair.tflite").signatures
    assert_array_equal(signatures["add"](A, B)["c"], A + B)
    assert_array_equal(signatures["sub"](b=B, a=A)["c"], A - B)
    assert_array_equal(signatures["sub"](A, b=B)["c"], A - B)


@pytest.mark.parametrize(
    ("inputs", "named", "saying"),
    [
        ([A], {}, "takes 2 input"),
        ([], {"a": A}, "'b' is missing"),
        ([A, B], {"a": A}, "given twice"),
        ([A, np.float64(B)], {}, "'b' must be float32 .* but is float64"),
        ([A, B[:1]], {}, r"shape \(2,\), but is float32 of shape \(1,\)"),
        ([A, None], {}, "but is object"),
    ],
)
def test_wrong_inputs(inputs, named, saying):
    with pytest.raises(tosa_opt.Error, match=saying):
        tosa_opt.load("pair.tflite").signatures["add"](*inputs, **named)


def test_any_layout():
    strided, swapped = np.float32([5, 0, 7, 0])[::2], B.astype(">f4")
    assert_array_equal(tosa_opt.load("pair.tflite").run(strided, swapped)[0], A + B)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("u8", np.uint8([0, 200, 255])),
        ("i64", np.int64([-(2**31), -1, 2**31 - 1])),
        ("c64", np.complex64([1 + 2j, 3, -4j])),
        ("bool", np.array([True, False, True])),
        ("f16", np.float16([1.5, -2, 65504])),
    ],
)
def test_types(name, values):
    (y,) = tosa_opt.load(f"{name}.tflite").run(values.reshape(1, 3))
    assert_array_equal(y, values.reshape(3, 1), strict=True)


@pytest.mark.parametrize(
    ("element", "values", "expected"),
    [
        ("i4", np.int8([-8, -1, 7]), np.int8([-8, -1, 7])),
        ("i48", np.int64([-(2**47), -1, 5]), np.int64([-(2**47), -1, 5])),
        ("bf16", np.float32([257, 259, np.nan]), np.float32([256, 260, np.nan])),
    ],
)
def test_types_that_numpy_lacks(element, values, expected):
    assert_array_equal(tosa_opt.load(identity(element)).run(values)[0], expected, strict=True)


def test_int64_must_fit():
    with pytest.raises(tosa_opt.Error, match="2147483648, which does not fit in 32 bits"):
        tosa_opt.load("i64.tflite").run(np.int64([[0, 2**31, 0]]))


def test_signatures_share_state():
    model, other = tosa_opt.load(COUNTER), tosa_opt.load(COUNTER)
    model.run(A)
    assert_array_equal(model.run(A)[0], [20, 34])
    assert_array_equal(model.signatures["get"].run()[0], [20, 34])
    assert_array_equal(other.signatures["get"].run()[0], [10, 20])
    model.reset()
    assert_array_equal(model.signatures["get"].run()[0], [10, 20])


def test_outputs_outlive_the_next_call_and_the_model():
    model = tosa_opt.load("pair.tflite")
    first, second = model.run(A, B)[0], model.run(A, A)[0]
    del model
    assert_array_equal([first, second], [A + B, A + A])


def test_donation():
    model, total, places = tosa_opt.load("pair.tflite"), A.copy(), []
    for _ in range(5):
        places.append(total)
        model.donate(total)
        (total,) = model.run(total, B)
    assert_array_equal(total, A + 5 * B)
    assert len({id(array) for array in places}) == 2


def test_a_cache_is_updated_in_place_only_if_it_is_given_up():
    model, cache = tosa_opt.load("cache.tflite"), np.zeros((3, 2), np.float32)
    (new,) = model.run(cache, np.float32([[1, 2]]), np.int32([1, 0]))
    assert not cache.any()
    model.donate(new)
    assert model.run(new, np.float32([[3, 4]]), np.int32([2, 0]))[0] is new
    assert_array_equal(new, [[0, 0], [1, 2], [3, 4]])


def test_submodel():
    assert tosa_opt.load("both.litertlm", submodel="lookup").run(np.int32([2]))[0] == [3]


def test_an_open_size_that_is_stored_too_short():
    (y,) = tosa_opt.load("window.tflite").run(np.float32([1, 3, 2]).reshape(1, 1, 3, 1))
    assert_array_equal(y.ravel(), [3, 3])


def test_open_sizes():
    model, weights = tosa_opt.load("float.tflite"), np.load("weights.npy")
    assert model.inputs[0].shape == (None, 64)
    for batch in (1, 3, 1, 3):
        x = np.random.default_rng(batch).normal(size=(batch, 64)).astype(np.float32)
        assert_allclose(model.run(x)[0], x @ weights.T, atol=1e-4)


def test_an_error_in_a_call_leaves_the_model_usable():
    model = tosa_opt.load("lookup.tflite")
    with pytest.raises(tosa_opt.Error, match="index out of range"):
        model.run(np.int32([3]))
    assert model.run(np.int32([2]))[0] == [3]


@pytest.mark.parametrize("shared", [None, tosa_opt.load("pair.tflite")])
def test_threads(shared):
    def count(start):
        model, total = shared or tosa_opt.load("pair.tflite"), np.float32([start, start])
        for _ in range(2000):
            (total,) = model.run(total, B)
        return total

    with ThreadPoolExecutor(2) as pool:
        assert_array_equal(list(pool.map(count, [0, 1])), [2000 * B, 2000 * B + 1])
