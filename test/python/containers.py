"""Puts .tflite models in .litertlm files and .task archives."""

import io
import struct
import zipfile

import flatbuffers

_BLOCK = 256
_MODEL, _TOKENIZER, _TEXT = 3, 4, 9


def _section(builder, name, begin, end, kind):
    key, text = builder.CreateString("model_type"), builder.CreateString(name)
    builder.StartObject(1)
    builder.PrependUOffsetTRelativeSlot(0, text, 0)
    value = builder.EndObject()
    builder.StartObject(3)
    builder.PrependUOffsetTRelativeSlot(0, key, 0)
    builder.PrependUint8Slot(1, _TEXT, 0)
    builder.PrependUOffsetTRelativeSlot(2, value, 0)
    properties = _vector(builder, [builder.EndObject()])
    builder.StartObject(4)
    builder.PrependUOffsetTRelativeSlot(0, properties, 0)
    builder.PrependUint64Slot(1, begin, 0)
    builder.PrependUint64Slot(2, end, 0)
    builder.PrependUint8Slot(3, kind, 0)
    return builder.EndObject()


def _vector(builder, tables):
    builder.StartVector(4, len(tables), 4)
    for table in reversed(tables):
        builder.PrependUOffsetTRelative(table)
    return builder.EndVector()


def litertlm(members):
    """`members` maps names to bytes. Those that are no model are tokenizers."""
    builder, sections, body = flatbuffers.Builder(), [], b""
    start = _BLOCK * (1 + len(members))
    for name, data in members.items():
        body += bytes(-len(body) % _BLOCK)
        kind = _MODEL if data[4:8] == b"TFL3" else _TOKENIZER
        begin = start + len(body)
        sections.append(_section(builder, name, begin, begin + len(data), kind))
        body += data
    vector = _vector(builder, sections)
    builder.StartObject(1)
    builder.PrependUOffsetTRelativeSlot(0, vector, 0)
    listing = builder.EndObject()
    builder.StartObject(2)
    builder.PrependUOffsetTRelativeSlot(1, listing, 0)
    builder.Finish(builder.EndObject())
    header = builder.Output()
    head = b"LITERTLM" + struct.pack("<4IQ", 1, 5, 0, 0, 32 + len(header)) + header
    return head.ljust(start, b"\0") + body


def task(members, method=zipfile.ZIP_STORED, padding=0):
    file = io.BytesIO()
    file.write(bytes(padding))
    with zipfile.ZipFile(file, "a" if padding else "w", method) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()
