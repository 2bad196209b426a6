//===- Runner.cpp - Calls on NumPy arrays ---------------------------------===//

#include "Module.h"

#include "tosa-opt/Runner/Model.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <deque>

namespace mlir::tosa_opt::python {

namespace {
/// A view of an array's memory, through Python's buffer protocol, which is the
/// quickest way.
class Buffer {
public:
  Buffer(nb::handle array, int flags) {
    if (PyObject_GetBuffer(array.ptr(), &view, flags | PyBUF_C_CONTIGUOUS) !=
        0) {
      PyErr_Clear();
      view = {};
    }
  }
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer() { PyBuffer_Release(&view); }

  void *getData() const { return view.buf; }
  bool hasShape(ArrayRef<int64_t> shape) const {
    return view.obj && llvm::equal(shape, ArrayRef(view.shape, view.ndim)) &&
           reinterpret_cast<uintptr_t>(view.buf) % view.itemsize == 0;
  }

private:
  Py_buffer view = {};
};

struct Runner {
  Runner(Module &module, unsigned threads)
      : context(module.context), model(context->mlir, threads) {}

  std::shared_ptr<Context> context;
  CompiledModel model;
};

/// A compiled function, with the NumPy types of its inputs and outputs.
class Function {
public:
  Function(Runner &runner, CompiledFunction &code, const nb::list &inputTypes,
           const nb::list &outputTypes)
      : runner(runner), code(code), inputTypes(inputTypes),
        outputTypes(outputTypes) {
    nb::module_ numpy = nb::module_::import_("numpy");
    makeArray = numpy.attr("empty");
    arrayType = numpy.attr("ndarray");
    for (RankedTensorType type : code.getOutputTypes())
      shapes.append(type.hasStaticShape() ? nb::object(toTuple(type))
                                          : nb::none());
    for (size_t i = 0; i < shapes.size(); ++i)
      reusable.append(code.getReusableInput(i));
  }

  /// The outputs, or None if an input is not an array of just the right kind.
  /// Each of `spare` that is not None is the array for that output.
  nb::object call(const nb::tuple &inputs, const nb::tuple &spare) {
    ArrayRef<RankedTensorType> types = code.getInputTypes();
    if (inputs.size() != types.size())
      return nb::none();
    std::deque<Buffer> buffers;
    SmallVector<const void *, 8> from;
    for (auto [i, type] : llvm::enumerate(types)) {
      nb::handle input = inputs[i];
      if (!input.type().is(arrayType) ||
          !nb::getattr(input, dtype).equal(inputTypes[i]) ||
          !buffers.emplace_back(input, PyBUF_ND).hasShape(type.getShape()))
        return nb::none();
      from.push_back(buffers.back().getData());
    }
    nb::list outputs;
    SmallVector<void *, 8> to;
    for (size_t i = 0; i < shapes.size(); ++i) {
      nb::object array = i < spare.size() ? nb::object(spare[i]) : nb::none();
      if (array.is_none() && !shapes[i].is_none())
        array = makeArray(shapes[i], outputTypes[i]);
      to.push_back(array.is_none()
                       ? nullptr
                       : buffers.emplace_back(array, PyBUF_WRITABLE).getData());
      outputs.append(array);
    }

    // The next call, on another thread, would overwrite a dynamic output.
    SmallVector<std::tuple<size_t, RankedTensorType, std::vector<char>>, 0>
        dynamic;
    runner.context->run([&] {
      if (failed(runner.context->check(code.call(from, to))))
        return failure();
      for (auto [i, type] : llvm::enumerate(code.getOutputTypes()))
        if (!type.hasStaticShape()) {
          auto [actual, bytes] = code.getDynamicOutput(i);
          dynamic.emplace_back(i, actual, bytes.vec());
        }
      return success();
    });
    for (const auto &[i, type, bytes] : dynamic) {
      outputs[i] = makeArray(toTuple(type), outputTypes[i]);
      llvm::copy(bytes, static_cast<char *>(
                            Buffer(outputs[i], PyBUF_WRITABLE).getData()));
    }
    return outputs;
  }

  nb::list shapes, reusable;

private:
  static nb::tuple toTuple(RankedTensorType type) {
    return nb::tuple(nb::cast(type.getShape().vec()));
  }

  Runner &runner;
  CompiledFunction &code;
  nb::list inputTypes, outputTypes;
  nb::object makeArray, arrayType;
  nb::str dtype = nb::steal<nb::str>(PyUnicode_InternFromString("dtype"));
};
} // namespace

static Function compile(Runner &runner, Module &module,
                        const nb::bytes &function, const Shapes &shapes,
                        const nb::list &inputTypes,
                        const nb::list &outputTypes) {
  StringRef name(function.c_str(), function.size());
  CompiledFunction *code = nullptr;
  runner.context->run([&] {
    SmallVector<RankedTensorType> types;
    for (auto [type, shape] : llvm::zip_equal(
             module.op->lookupSymbol<func::FuncOp>(name).getArgumentTypes(),
             shapes))
      types.push_back(RankedTensorType::get(
          shape, cast<TensorType>(type).getElementType()));
    return runner.context->check(
        runner.model.compile(*module.op, name, types).moveInto(code));
  });
  return {runner, *code, inputTypes, outputTypes};
}

void bindRunner(nb::module_ &python) {
  nb::class_<Function>(python, "Function")
      .def("__call__", &Function::call)
      .def_ro("shapes", &Function::shapes)
      .def_ro("reusable", &Function::reusable);
  nb::class_<Runner>(python, "Runner")
      .def(nb::init<Module &, unsigned>())
      .def("compile", compile, nb::keep_alive<0, 1>())
      .def("reset", [](Runner &runner) {
        runner.context->run([&] {
          runner.model.reset();
          return success();
        });
      });
}

} // namespace mlir::tosa_opt::python
