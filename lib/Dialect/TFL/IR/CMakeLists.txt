tosa_opt_tablegen(TosaOptTFLOpsIncGen Dialect/TFL/IR/TFLOps.td
  TFLAttrs.h.inc -gen-attrdef-decls
  TFLAttrs.cpp.inc -gen-attrdef-defs
  TFLDialect.h.inc -gen-dialect-decls
  TFLDialect.cpp.inc -gen-dialect-defs
  TFLEnums.h.inc -gen-enum-decls
  TFLEnums.cpp.inc -gen-enum-defs
  TFLOps.h.inc -gen-op-decls
  TFLOps.cpp.inc -gen-op-defs)
tosa_opt_tablegen(TosaOptTFLInterfacesIncGen Dialect/TFL/IR/TFLBase.td
  TFLInterfaces.h.inc -gen-op-interface-decls
  TFLInterfaces.cpp.inc -gen-op-interface-defs)
add_dependencies(TosaOptTFLOpsIncGen TosaOptTFLInterfacesIncGen)

tosa_opt_add_pch(TFL
  HEADERS ${TOSA_OPT_CORE_HEADERS} <tosa-opt/Dialect/TFL/IR/TFLOps.h>
  DEPENDS TosaOptTFLOpsIncGen)

tosa_opt_add_library(TFLDialect
  SOURCES
  BuiltinInfo.cpp
  ControlFlowOps.cpp
  CustomOps.cpp
  Geometry.cpp
  Kernels.cpp
  LayerShapes.cpp
  LayoutShapes.cpp
  Operands.cpp
  RecurrentShapes.cpp
  ShapeQuery.cpp
  TFLBuilder.cpp
  TFLDialect.cpp
  TFLOpDefinitions.cpp
  TFLOps.cpp

  LINK TosaOpt::Support TosaOpt::TFDialect
  DEPENDS TosaOptTFLOpsIncGen
  PCH TFL
)
tosa_opt_use_flatbuffers(TosaOptTFLDialect)
