# RUN: %python %s %root/lib/Target/TFLite/Schema.fbs \
# RUN:   %build/include/tosa-opt/Dialect/TFL/IR/TFLOps.cpp.inc

"""Our schema has the slots, types, defaults and enum values of LiteRT's, and lacks no field."""

import inspect
import re
import sys
from pathlib import Path

from ai_edge_litert import schema_py_generated as schema
from differential import families  # noqa: F401
from differential.promises import Refusal, promise
from differential.registry import RECIPES
from tflite_builder import OPTIONS_TABLES, enum_values

FIRST_RECIPES = {recipe.operator: recipe for recipe in reversed(RECIPES.values())}

text = re.sub(r"//.*", "", Path(sys.argv[1]).read_text())
theirs = inspect.getsource(schema)
stored = {"bool": "Bool", "byte": "Int8", "ubyte": "Uint8", "ushort": "Uint16", "int": "Int32"}
stored |= {"uint": "Uint32", "long": "Int64", "ulong": "Uint64", "float": "Float32"}

enums = re.findall(r"enum (\w+) : (\w+) \{(.*?)\}", text, re.S)
for name, base, body in enums:
    assert dict(map(reversed, enumerate(re.findall(r"\w+", body)))) == enum_values(
        getattr(schema, name)
    ), name
    stored[name] = stored[base]
unions = dict(re.findall(r"union (\w+) \{(.*?)\}", text, re.S))
for union, members in unions.items():
    assert ["NONE", *re.findall(r"\w+", members)] == list(enum_values(getattr(schema, union)))


def slots(table):
    """The fields of one of LiteRT's tables, by their slots."""
    adder = rf"def {table}Add(\w+)\(.*\s+builder.Prepend\w+Slot\((\d+),"
    return {int(slot): name for name, slot in re.findall(adder, theirs)}


# What no kernel reads: notes for debuggers, and the types in a list, which TOSA has no form for.
SKIPPED = {
    ("Operator", "DebugMetadataIndex"),
    ("SubGraph", "DebugMetadataIndex"),
    ("Tensor", "VariantTensors"),
}

checked = 0
for table, body in re.findall(r"table (\w+) \{(.*?)\}", text, re.S):
    fields = []
    for name, kind, rest in re.findall(r"(\w+): (\S+?)( [^;]*)?;", body):
        fields += [(name + "_type", "ubyte", "")] * (kind in unions) + [(name, kind, rest)]
    for slot, name in slots(table).items():
        is_read = slot < len(fields) and "deprecated" not in fields[slot][2]
        assert is_read or (table, name) in SKIPPED, (table, name)
    for slot, (name, kind, rest) in enumerate(fields):
        if "deprecated" in rest:
            continue
        camel = name.title().replace("_", "")
        adder = rf"def {table}Add{camel}\(.*\s+builder.Prepend(\w+)Slot\((\d+), .*, (\w+)\)"
        default = rest.strip(" =") or "0"
        ours = stored.get(kind, "UOffsetTRelative"), str(slot), default
        assert re.search(adder, theirs).groups() == ours, (table, name)
        if kind.strip("[]") in stored and kind[0] == "[":
            reader = inspect.getsource(getattr(getattr(schema, table), camel))
            assert stored[kind.strip("[]")] + "Flags" in reader, (table, name)
        checked += 1
assert len(enums) == 2 and checked > 60

# The options tables are described by the ops' definitions, one entry for each slot.
generated = Path(sys.argv[2]).read_text()
described = r'std::array<OptionField, (\d+)> fields.*?BuiltinInfo info = \{"(\w+)"'
counts = {name: int(count) for count, name in re.findall(described, generated, re.S)}
# The importer reads these itself: it refuses a quant_spec.
counts["FULLY_CONNECTED"] += 1
counts |= {"RESHAPE": 1, "EMBEDDING_LOOKUP_SPARSE": 1, "STABLEHLO_CASE": 1, "STABLEHLO_WHILE": 2}
# Its last field allows less precision than the types have.
counts["STABLEHLO_CONVOLUTION"] += 1
counts["STABLEHLO_DOT_GENERAL"] += 1
# These repeat the types of the operator's tensors.
counts |= {"CAST": 2, "UNIQUE": 1}
for builtin, table in OPTIONS_TABLES.items():
    unread = [name for slot, name in slots(table).items() if slot >= counts.get(builtin, 0)]
    # An operator that is always refused needs no options.
    assert not unread or isinstance(promise(FIRST_RECIPES[builtin]), Refusal), (builtin, unread)
assert len(counts) > 150
