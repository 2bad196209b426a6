"""`quantizer_peer.py MODEL SAMPLES RECIPE OUTPUT`: a static recipe of ai-edge-quantizer."""

import sys
from pathlib import Path

import numpy as np
from ai_edge_quantizer import quantizer, recipe

model, samples, name, output = sys.argv[1:]
job = quantizer.Quantizer(model)
job.load_quantization_recipe(getattr(recipe, name)())
data = [dict(np.load(path)) for path in sorted(Path(samples).glob("*.npz"))]
ranges = job.calibrate({"serving_default": data}, num_threads=1)
Path(output).write_bytes(job.quantize(ranges).quantized_model)
