# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Each tool reads the model in a .litertlm or a .task, and says what is wrong with a bad one."""

import struct
import subprocess
import zipfile
from pathlib import Path

from containers import litertlm, task
from tflite_builder import Graph, build, constant, serialize


def adder(amount):
    graph = Graph()
    x = graph.input("i32", (1,))
    graph.outputs = [graph.op("ADD", [x, constant([amount], "i32")], x.like())]
    return serialize(build(graph))


def call(data, *command):
    Path("bundle").write_bytes(data)
    return subprocess.run([*command, "bundle"], capture_output=True, text=True)


def check_adds(amount, data, *flags):
    done = call(data, "tosa-run", "--input=dense<0> : tensor<1xi32>", "--print", *flags)
    assert done.stdout == f"output0: 1xi32 = [{amount}]\n", done
    for tool in (["tosa-opt"], ["tosa-translate", "--import-tflite"]):
        assert f"dense<{amount}>" in call(data, *tool, *flags).stdout, tool


def check_refused(message, data, *flags):
    done = call(data, "tosa-opt", *flags)
    assert done.returncode == 1 and message in done.stderr, done


one, two = {"words": b"text", "a.tflite": adder(11)}, {"a.tflite": adder(11), "b.tflite": adder(22)}
for pack in (litertlm, task, lambda members: task(members, zipfile.ZIP_DEFLATED)):
    check_adds(11, pack(one))
    check_adds(22, pack(two), "--submodel=b.tflite")
    check_adds(22, pack(two), "--submodel=1")
    check_refused("2 models; choose one with --submodel: 0 'a.tflite', 1 'b.tflite'", pack(two))
    check_refused("has no model '2'", pack(two), "--submodel=2")
    check_refused("holds no .tflite model", pack({"words": b"text"}))
    check_refused("truncated", pack(one)[:-5])
for padding in range(1, 5):
    check_adds(11, task(one, padding=padding))
check_adds(22, task({"inner.task": task(two)}), "--submodel=inner.task/b.tflite")

check_refused("it is damaged", task(one).replace(struct.pack("<i", 11), struct.pack("<i", 12), 1))
sound = litertlm(one)
check_refused("it has no header", sound[:20])
check_refused("has version 2", sound[:8] + b"\2" + sound[9:])
check_refused("its header ends outside it", sound[:24] + b"\xff" * 8 + sound[32:])
check_refused("not a valid flatbuffer", sound[:32] + b"\xff" * 4 + sound[36:])
