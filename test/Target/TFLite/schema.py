# RUN: %python %s %root/lib/Target/TFLite/Schema.fbs

"""Our schema has the slots, types, defaults and enum values of LiteRT's."""

import inspect
import re
import sys
from pathlib import Path

from ai_edge_litert import schema_py_generated as schema
from tflite_builder import enum_values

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
((union, members),) = re.findall(r"union (\w+) \{(.*?)\}", text)
assert ["NONE", *re.findall(r"\w+", members)] == list(enum_values(getattr(schema, union)))

checked = 0
for table, body in re.findall(r"table (\w+) \{(.*?)\}", text, re.S):
    fields = []
    for name, kind, rest in re.findall(r"(\w+): (\S+?)( [^;]*)?;", body):
        fields += [(name + "_type", "ubyte", "")] * (kind == union) + [(name, kind, rest)]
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
