# RUN: %python %s

"""We read an OpDef's text as protobuf's own parser does."""

import numpy as np
from flatbuffers import flexbuffers
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format
from translate import refuses, translate, unpack

Field = descriptor_pb2.FieldDescriptorProto
# Each type's number in TensorFlow, and in a .tflite file.
TYPES = {"INVALID": (0, None), "FLOAT": (1, 0), "INT32": (3, 2), "INT64": (9, 4), "HALF": (19, 1)}
SCALARS = {"s": "BYTES", "i": "INT64", "f": "FLOAT", "b": "BOOL", "type": ".DataType"}
MESSAGES = {
    "ListValue": {f"{name}*": kind for name, kind in SCALARS.items()},
    "AttrValue": {**SCALARS, "list": ".ListValue"},
    "ArgDef": {"name": "STRING", "type": ".DataType"},
    "AttrDef": {"name": "STRING", "type": "STRING", "default_value": ".AttrValue"},
    "OpDef": {"name": "STRING", "input_arg*": ".ArgDef", "output_arg*": ".ArgDef"}
    | {"attr*": ".AttrDef"},
}


def make_class():
    file = descriptor_pb2.FileDescriptorProto(name="op_def.proto")
    enum = file.enum_type.add(name="DataType")
    for name, (number, _) in TYPES.items():
        enum.value.add(name=f"DT_{name}", number=number)
    for name, fields in MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, (key, kind) in enumerate(fields.items(), start=1):
            label = Field.LABEL_REPEATED if key.endswith("*") else Field.LABEL_OPTIONAL
            field = message.field.add(name=key.rstrip("*"), number=number, label=label)
            if kind.startswith("."):
                field.type_name = kind
                field.type = Field.TYPE_ENUM if kind == ".DataType" else Field.TYPE_MESSAGE
            else:
                field.type = getattr(Field, f"TYPE_{kind}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("OpDef"))


def to_option(value):
    ((field, content),) = value.ListFields()
    if field.name == "list":
        return to_option(content)
    convert = {"s": bytes.decode, "type": dict(TYPES.values()).get}.get(field.name, lambda x: x)
    return convert(content) if np.isscalar(content) else [convert(each) for each in content]


OpDef = make_class()
GRAPH = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.Mine"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}"""
FLAGS = "--convert-to-tflite", "--allow_custom_ops"
START = "name: 'Mine' input_arg [{name: 'x' type: DT_FLOAT}]; output_arg: <name: 'y', type: 1>\n"
VALUES = [
    *(
        f"f: {x}"
        for x in [
            "1.5F",
            "1.5f",
            "-.5",
            "2.",
            "1e-3",
            "1E+3F",
            "7",
            "inf",
            "-inf",
            "-Infinity",
            "0.1",
        ]
    ),
    *(f"i: {x}" for x in ["0", "-7", "0x1F", "017", "9223372036854775807", "-9223372036854775808"]),
    *(f"b: {x}" for x in ["true", "True", "t", "1", "false", "False", "f", "0"]),
    *(f"type: {x}" for x in ["DT_FLOAT", "DT_INT64", "DT_HALF", "3"]),
    r's: "\u00e9\u20AC\U0001F600"',
    r"s: 'a\x62\143\n\t\\\'' # A comment." + '\n "é"',
    "list {i: [1, -2] i: 3}",
    "list: {f: [1.5F, 2]}",
    "list <s: ['a', \"b\"]>",
    "list {type: [DT_INT32, DT_FLOAT]}",
]
attrs = ", ".join(f"{{name: 'a{i}' default_value {{{value}}}}}" for i, value in enumerate(VALUES))
for text in (f"{START} attr [{attrs}]", f"{START} attr: [] attr: [{attrs}],"):
    expected = {a.name: to_option(a.default_value) for a in text_format.Parse(text, OpDef()).attr}
    op = unpack(translate(GRAPH, *FLAGS, f"--custom_opdefs={text}")).subgraphs[0].operators[0]
    actual = flexbuffers.GetRoot(bytes(op.customOptions)).Value
    assert len(expected) == len(VALUES) and actual == expected, (actual, expected)

for value in [
    *("f: F", "f: 'a'", "i: 1.5", "i: 9223372036854775808", "b: 2", "b: yes"),
    *("type: DT_REAL", r"s: '\u12'", r"s: '\U00110000'", r"s: '\x'", "s: a", "i 1"),
    *("list {i: [1,]}", "list {i: [1 2]}", "list {i: 1", "list {i: 1>"),
]:
    text = f"{START} attr {{name: 'a' default_value {{{value}}}}}"
    try:
        text_format.Parse(text, OpDef())
    except text_format.ParseError:
        refuses(GRAPH, *FLAGS, f"--custom_opdefs={text}", saying="line 2, column")
    else:
        raise AssertionError(f"protobuf takes {value}")
