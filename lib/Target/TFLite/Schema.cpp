//===- Schema.cpp - The .tflite format's types ----------------------------===//

#include "Target/TFLite/Schema.h"

#include "tosa-opt/Dialect/TF/IR/TFDialect.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"

namespace mlir::tosa_opt::tflite {

Type getElementType(MLIRContext *context, schema::TensorType type) {
  using Kind = schema::TensorType;
  Builder builder(context);
  switch (type) {
  case Kind::BOOL:
    return builder.getI1Type();
  case Kind::INT2:
    return builder.getI2Type();
  case Kind::UINT4:
    return builder.getIntegerType(4, /*isSigned=*/false);
  case Kind::FLOAT8_E4M3FN:
    return Float8E4M3FNType::get(context);
  case Kind::FLOAT8_E5M2:
    return Float8E5M2Type::get(context);
  case Kind::INT4:
    return builder.getI4Type();
  case Kind::INT8:
    return builder.getI8Type();
  case Kind::INT16:
    return builder.getI16Type();
  case Kind::INT32:
    return builder.getI32Type();
  case Kind::INT64:
    return builder.getI64Type();
  case Kind::UINT8:
    return builder.getIntegerType(8, /*isSigned=*/false);
  case Kind::UINT16:
    return builder.getIntegerType(16, /*isSigned=*/false);
  case Kind::UINT32:
    return builder.getIntegerType(32, /*isSigned=*/false);
  case Kind::UINT64:
    return builder.getIntegerType(64, /*isSigned=*/false);
  case Kind::BFLOAT16:
    return builder.getBF16Type();
  case Kind::FLOAT16:
    return builder.getF16Type();
  case Kind::FLOAT32:
    return builder.getF32Type();
  case Kind::FLOAT64:
    return builder.getF64Type();
  case Kind::COMPLEX64:
    return ComplexType::get(builder.getF32Type());
  case Kind::COMPLEX128:
    return ComplexType::get(builder.getF64Type());
  case Kind::STRING:
    return tf::TFTypeDialect::getType(context, "string");
  case Kind::RESOURCE:
    return tf::TFTypeDialect::getType(context, "resource");
  case Kind::VARIANT:
    return tf::TFTypeDialect::getType(context, "variant");
  }
  return {};
}

std::optional<schema::TensorType> getTensorType(Type type) {
  MLIRContext *context = type.getContext();
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    type = IntegerType::get(context, quantized.getStorageTypeIntegralWidth(),
                            quantized.isSigned() ? IntegerType::Signless
                                                 : IntegerType::Unsigned);
  else if (StringRef name = tf::TFTypeDialect::getTypeName(type); !name.empty())
    type = tf::TFTypeDialect::getType(context, name);
  for (schema::TensorType kind : schema::EnumValuesTensorType())
    if (getElementType(context, kind) == type)
      return kind;
  return std::nullopt;
}

} // namespace mlir::tosa_opt::tflite
