tosa_opt_add_tool(tosa-translate
  SOURCES ConverterFlags.cpp tosa-translate.cpp
  LINK TosaOpt::Driver TosaOpt::Split TosaOpt::TargetTOSA TosaOpt::TFLiteConverter)
tosa_opt_add_main(tosa-translate runTosaTranslate)
