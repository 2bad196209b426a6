"""The module shares a process with LiteRT, and gives its results."""

import os
import sys

import numpy as np

sys.path.append(os.environ["LITERT"])

import tosa_opt
from ai_edge_litert.interpreter import Interpreter, OpResolverType

image = np.load("image.npy")
litert = Interpreter("model.tflite", experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
litert.allocate_tensors()
litert.set_tensor(litert.get_input_details()[0]["index"], image)
litert.invoke()
(scores,) = tosa_opt.load("model.tflite", kernels="litert-2.4").run(image)
np.testing.assert_array_equal(scores, litert.get_tensor(litert.get_output_details()[0]["index"]))
