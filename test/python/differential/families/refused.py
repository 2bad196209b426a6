"""The builtins that TOSA cannot express. Each must be refused, so their results do not matter."""

import numpy as np
from tflite_builder import Operator, Tensor, constant

from ..draw import indices
from ..registry import recipe


def _placeholder(stored_type, *shape):
    return np.zeros(shape, stored_type)


@recipe({"WHERE": "f32 i32 bool"})
def where(d):
    x = d.input(d.shape(1, 4))
    return d.define([x], [_placeholder(np.int64, 1, len(x.shape))])


@recipe({"UNIQUE": "f32 i32"})
def unique(d):
    x = d.input(d.shape(1, 1))
    return d.define([x], [d.value(x), _placeholder(np.int32, *x.shape)], idx_out_type="INT32")


@recipe({"RANDOM_STANDARD_NORMAL RANDOM_UNIFORM": "f32"})
def random(d):
    shape = d.shape(1, 3)
    return d.define([indices(shape)], [_placeholder(np.float32, *shape)], seed=1, seed2=2)


@recipe({"MULTINOMIAL": "f32"})
def multinomial(d):
    inputs = [d.input((2, 5)), indices(3)]
    return d.define(inputs, [_placeholder(np.int32, 2, 3)], seed=1, seed2=2)


@recipe({"STABLEHLO_RNG_BIT_GENERATOR": "u32"})
def random_bits(d):
    state = d.input([2], "u64")
    return d.define([state], [d.value(state), _placeholder(np.uint32, 4)], algorithm=0)


@recipe({"HASHTABLE HASHTABLE_FIND HASHTABLE_IMPORT HASHTABLE_SIZE": "i64"})
def hash_table(d):
    keys, table, names = d.input([3]), Tensor("resource", (1,)), Tensor("string", (3,))
    found, size = Tensor("string", (3,)), Tensor("i64", (1,))
    options = {"table_id": 1, "key_dtype": "INT64", "value_dtype": "STRING"}
    d.graph.inputs.append(names)
    d.graph.operators += [
        Operator("HASHTABLE", [], [table], options),
        Operator("HASHTABLE_IMPORT", [table, keys, names], []),
        Operator("HASHTABLE_FIND", [table, keys, names], [found]),
        Operator("HASHTABLE_SIZE", [table], [size]),
    ]
    d.values |= dict.fromkeys([names, found, size])
    return [found, size]


@recipe({"SKIP_GRAM": "string"})
def skip_gram(d):
    sentence = d.feed([b"a b c"])
    return d.define([sentence], [d.value(sentence)], ngram_size=2)


@recipe({"LSH_PROJECTION": "i32"})
def lsh_projection(d):
    inputs = [constant(d.array((3, 2), "f32")), d.input([5])]
    return d.define(inputs, [_placeholder(np.int32, 3)], type="SPARSE")


@recipe({"CALL CONCAT_EMBEDDINGS DELEGATE STABLEHLO_CUSTOM_CALL": "f32"})
def without_meaning(d):
    x = d.input(d.shape())
    return d.define([x], [d.value(x)])
