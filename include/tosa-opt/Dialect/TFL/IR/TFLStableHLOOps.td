//===- TFLStableHLOOps.td - StableHLO's builtins -----------*- tablegen -*-===//
//
// A .tflite file may hold StableHLO's operators. They mean what the StableHLO
// specification says. LiteRT has kernels only for those that name one.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLSTABLEHLOOPS_TD
#define TOSA_OPT_DIALECT_TFL_IR_TFLSTABLEHLOOPS_TD

include "tosa-opt/Dialect/TFL/IR/TFLElementwiseOps.td"
include "tosa-opt/Dialect/TFL/IR/TFLProgramOps.td"

class TFL_HLOUnaryOp<string name>
    : TFL_UnaryOp<"stablehlo_" # name, "StableHLO's " # name>, NoKernel;
class TFL_HLOBinaryOp<string name, TFL_Options options = NoOptions>
    : TFL_BinaryOp<"stablehlo_" # name, "StableHLO's " # name, options>,
      NoKernel;
class TFL_HLOOp<string name, TFL_Options options, dag operands,
                string shapeRule = "">
    : TFL_BuiltinOp<"stablehlo_" # name, options, operands, shapeRule>,
      NoKernel {
  let summary = "StableHLO's " # name;
}
class TFL_HLORegionOp<string name, TFL_Options options>
    : TFL_RegionOp<"stablehlo_" # name, options,
                   (ins Variadic<AnyTensor>:$inputs)>, NoKernel {
  let summary = "StableHLO's " # name;
  let regions = (region SizedRegion<1>:$body);
}

def TFL_HLOAbsOp : TFL_HLOUnaryOp<"abs">;
def TFL_HLOCbrtOp : TFL_HLOUnaryOp<"cbrt">;
def TFL_HLOConvertOp : TFL_HLOUnaryOp<"convert">;
def TFL_HLOCosineOp : TFL_HLOUnaryOp<"cosine">;
def TFL_HLOExponentialOp : TFL_HLOUnaryOp<"exponential">;
def TFL_HLOFloorOp : TFL_HLOUnaryOp<"floor">;
def TFL_HLOLogOp : TFL_HLOUnaryOp<"log">;
def TFL_HLOLogisticOp : TFL_HLOUnaryOp<"logistic">;
def TFL_HLONegateOp : TFL_HLOUnaryOp<"negate">;
def TFL_HLORsqrtOp : TFL_HLOUnaryOp<"rsqrt">;
def TFL_HLOTanhOp : TFL_HLOUnaryOp<"tanh">;

def TFL_HLOAddOp : TFL_HLOBinaryOp<"add">, Kernel<"*">;
def TFL_HLOAndOp : TFL_HLOBinaryOp<"and">, Kernel<"*">;
def TFL_HLODivideOp : TFL_HLOBinaryOp<"divide">;
def TFL_HLOMaximumOp : TFL_HLOBinaryOp<"maximum">, Kernel<"*">;
def TFL_HLOMinimumOp : TFL_HLOBinaryOp<"minimum">, Kernel<"*">;
def TFL_HLOMultiplyOp : TFL_HLOBinaryOp<"multiply">, Kernel<"*">;
def TFL_HLOOrOp : TFL_HLOBinaryOp<"or">;
def TFL_HLOPowerOp : TFL_HLOBinaryOp<"power">;
def TFL_HLORemainderOp : TFL_HLOBinaryOp<"remainder">;
def TFL_HLOShiftLeftOp : TFL_HLOBinaryOp<"shift_left", TFL_Options2<22>>,
    Kernel<"i8 i16 i32">;
def TFL_HLOSubtractOp : TFL_HLOBinaryOp<"subtract">;
def TFL_HLOCompareOp : TFL_HLOBinaryOp<"compare", TFL_Options2<8, [
    TFL_EnumOption<"comparison_direction", TFL_Comparison, "EQ">,
    IntOption<"compare_type">]>>;

def TFL_HLOClampOp : TFL_HLOOp<"clamp", NoOptions,
    (ins AnyTensor:$min, AnyTensor:$input, AnyTensor:$max), "broadcast">;
def TFL_HLOSelectOp
    : TFL_HLOOp<"select", NoOptions, selectOperands, "broadcast">;

def TFL_HLOReshapeOp : TFL_HLOOp<"reshape", NoOptions, (ins AnyTensor:$input)>;
def TFL_HLOBroadcastInDimOp : TFL_HLOOp<"broadcast_in_dim",
    TFL_Options2<2, [LongsOption<"broadcast_dimensions">]>,
    (ins AnyTensor:$input)>;
def TFL_HLOConcatenateOp : TFL_HLOOp<"concatenate",
    TFL_Options2<1, [LongOption<"dimension">]>,
    (ins Variadic<AnyTensor>:$inputs)>;
def TFL_HLOSliceOp : TFL_HLOOp<"slice",
    TFL_Options2<3, [LongsOption<"start_indices">, LongsOption<"limit_indices">,
                     LongsOption<"strides">]>, (ins AnyTensor:$input)>;
def TFL_HLOTransposeOp : TFL_HLOOp<"transpose",
    TFL_Options2<17, [LongsOption<"permutation">]>, (ins AnyTensor:$input)>;
def TFL_HLOIotaOp : TFL_HLOOp<"iota",
    TFL_Options2<11, [LongOption<"iota_dimension">]>, (ins)>;
def TFL_HLOPadOp : TFL_HLOOp<"pad",
    TFL_Options2<10, [LongsOption<"edge_padding_low">,
                      LongsOption<"edge_padding_high">,
                      LongsOption<"interior_padding">]>,
    (ins AnyTensor:$input, AnyTensor:$padding_value)>, Kernel<"*">;
def TFL_HLODynamicSliceOp : TFL_HLOOp<"dynamic_slice",
    TFL_Options2<9, [LongsOption<"slice_sizes">]>,
    (ins AnyTensor:$input, Variadic<AnyTensor>:$start_indices)>;
def TFL_HLODynamicUpdateSliceOp : TFL_HLOOp<"dynamic_update_slice", NoOptions,
    (ins AnyTensor:$input, AnyTensor:$update,
         Variadic<AnyTensor>:$start_indices), "sameAsInput">;
def TFL_HLOGatherOp : TFL_HLOOp<"gather",
    TFL_Options2<16, [LongsOption<"offset_dims">,
                      LongsOption<"collapsed_slice_dims">,
                      LongsOption<"start_index_map">,
                      LongOption<"index_vector_dim">,
                      LongsOption<"slice_sizes">,
                      BoolOption<"indices_are_sorted">]>,
    (ins AnyTensor:$input, AnyTensor:$start_indices)>, Kernel<"*">;
def TFL_HLODotGeneralOp : TFL_HLOOp<"dot_general",
    TFL_Options2<12, [LongsOption<"lhs_batching_dimensions">,
                      LongsOption<"rhs_batching_dimensions">,
                      LongsOption<"lhs_contracting_dimensions">,
                      LongsOption<"rhs_contracting_dimensions">]>,
    (ins AnyTensor:$lhs, AnyTensor:$rhs)>;
def TFL_HLOConvolutionOp : TFL_HLOOp<"convolution",
    TFL_Options2<4, [LongsOption<"window_strides">, LongsOption<"padding">,
                     LongsOption<"lhs_dilation">, LongsOption<"rhs_dilation">,
                     TFL_Option<"window_reversal", DenseBoolArrayAttr,
                                "BoolList">,
                     LongOption<"input_batch_dimension">,
                     LongOption<"input_feature_dimension">,
                     LongsOption<"input_spatial_dimensions">,
                     LongOption<"kernel_input_feature_dimension">,
                     LongOption<"kernel_output_feature_dimension">,
                     LongsOption<"kernel_spatial_dimensions">,
                     LongOption<"output_batch_dimension">,
                     LongOption<"output_feature_dimension">,
                     LongsOption<"output_spatial_dimensions">,
                     LongOption<"feature_group_count">,
                     LongOption<"batch_group_count">]>,
    (ins AnyTensor:$lhs, AnyTensor:$rhs)>;

def TFL_HLOReduceOp : TFL_HLORegionOp<"reduce",
    TFL_Options2<6, [LongsOption<"dimensions">, RegionOption]>>;
def TFL_HLOReduceWindowOp : TFL_HLORegionOp<"reduce_window",
    TFL_Options2<13, [LongsOption<"window_dimensions">,
                      LongsOption<"window_strides">,
                      LongsOption<"base_dilations">,
                      LongsOption<"window_dilations">, LongsOption<"padding">,
                      RegionOption]>>,
    Kernel<"f32 f64 bool u8 i8 i16 i32 i64">;
def TFL_HLOScatterOp : TFL_HLORegionOp<"scatter",
    TFL_Options2<7, [BoolOption<"indices_are_sorted">,
                     LongsOption<"update_window_dims">,
                     LongsOption<"inserted_window_dims">,
                     LongsOption<"scatter_dims_to_operand_dims">,
                     LongOption<"index_vector_dim">,
                     BoolOption<"unique_indices">, RegionOption]>>,
    Kernel<"*">;
def TFL_HLOSortOp : TFL_HLORegionOp<"sort",
    TFL_Options2<14, [LongOption<"dimension">, BoolOption<"is_stable">,
                      RegionOption]>>;
// Its body is the decomposition, which takes the inputs as arguments.
def TFL_HLOCompositeOp : TFL_HLORegionOp<"composite",
    TFL_Options2<21, [StringOption<"composite_name">, RegionOption,
                      TFL_Option<"composite_attributes", TFL_ConstBytesAttr,
                                 "Bytes">,
                      UnusedOption, IntOption<"version">]>>, Kernel<"*">;

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLSTABLEHLOOPS_TD
