//===- TFLLayerOps.td - Windows, products and reductions ---*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLLAYEROPS_TD
#define TOSA_OPT_DIALECT_TFL_IR_TFLLAYEROPS_TD

include "tosa-opt/Dialect/TFL/IR/TFLBase.td"

defvar strides = [PositiveOption<"stride_w">, PositiveOption<"stride_h">];
defvar dilations = [PositiveOption<"dilation_w_factor", 1>,
                    PositiveOption<"dilation_h_factor", 1>];
defvar layerOperands =
    (ins AnyTensor:$input, AnyTensor:$filter, TFL_TensorOrNone:$bias);
defvar transposedOperands = (ins AnyTensor:$output_shape, AnyTensor:$filter,
                                 AnyTensor:$input, TFL_TensorOrNone:$bias);

def TFL_Conv2DOp : TFL_BuiltinOp<"conv_2d",
    TFL_Options<1, [PaddingOption] # strides # [ActivationOption] # dilations #
                   [BiasTypeOption]>, layerOperands, "conv2D">,
    Kernel<"f32 qu8 qi8=3 qi16=4", micro = "f32 qi8 qi16">,
    Features<[
      Since<2, "isHybrid(op)">,
      Since<5, "isHybrid(op) && isPerChannel(op.getFilter())">,
      Since<6, "isGrouped(op)">, Since<7, "hasInt4Filter(op)">,
      Since<8, "declaresBiasType(op)">]>,
    FilterChannels<0> {
  let summary = "Convolves an NHWC input with an OHWI filter, in groups of I";
}

def TFL_DepthwiseConv2DOp : TFL_BuiltinOp<"depthwise_conv_2d",
    TFL_Options<2, [PaddingOption] # strides #
                   [IntOption<"depth_multiplier", 1>, ActivationOption] #
                   dilations>, layerOperands, "depthwiseConv2D">,
    Kernel<"f32 qu8 qi8=3 qi16=5", micro = "f32 qi8 qi16">,
    Features<[
      Since<2, "op.getDilationHFactor() != 1">,
      Since<2, "op.getDilationWFactor() != 1">, Since<4, "isHybrid(op)">,
      Since<6, "isHybrid(op) && isPerChannel(op.getFilter())">,
      Since<7, "hasInt4Filter(op)">]>,
    FilterChannels<3> {
  let summary = "Convolves each channel of an NHWC input with a 1HWO filter";
}

def TFL_TransposeConvOp : TFL_BuiltinOp<"transpose_conv",
    TFL_Options<49, [PaddingOption] # strides #
                    [ActivationOption, BiasTypeOption]>,
    transposedOperands, "transposeConv">,
    Kernel<"f32 qu8 qi8=2 qi16", operand = 2, micro = "f32 qi8 qi16">,
    Features<[
      Since<3, "!isa<NoneType>(op.getBias().getType())">,
      Since<4, "op.getFusedActivationFunction() != Activation::NONE">,
      Since<5, "declaresBiasType(op)">]>,
    FilterChannels<0> {
  let summary = "The transpose of conv_2d, with an OHWI filter";
}

def Conv3DOptions : TFL_Options<106,
    [PaddingOption, PositiveOption<"stride_d">] # strides #
    [ActivationOption, PositiveOption<"dilation_d_factor", 1>] # dilations>;

def TFL_Conv3DOp
    : TFL_BuiltinOp<"conv_3d", Conv3DOptions, layerOperands, "conv3D">,
    Kernel<"f32"> {
  let summary = "Convolves an NDHWC input with a DHWIO filter";
}

def TFL_Conv3DTransposeOp : TFL_BuiltinOp<"conv_3d_transpose", Conv3DOptions,
    transposedOperands, "conv3DTranspose">, Kernel<"f32", operand = 2> {
  let summary = "The transpose of conv_3d, with a DHWOI filter";
}

def TFL_FullyConnectedOp : TFL_BuiltinOp<"fully_connected",
    TFL_Options<8, [
      ActivationOption,
      TFL_EnumOption<"weights_format", TFL_WeightsFormat, "DEFAULT">,
      BoolOption<"keep_num_dims">, AsymmetricOption, BiasTypeOption]>,
    layerOperands, "fullyConnected">,
    Kernel<"f32 qu8 qi8=4 qi16=7", micro = "f32 qi8 qi16">,
    Features<[
      Since<2, "op.getWeightsFormat() != WeightsFormat::DEFAULT">,
      Since<3, "isHybrid(op)">, Since<5, "op.getKeepNumDims()">,
      Since<9, "isHybrid(op) && op.getAsymmetricQuantizeInputs()">,
      Since<10, "hasInt4Filter(op)">, Since<11, "declaresBiasType(op)">,
      Since<12, "isHybrid(op) && isPerChannel(op.getFilter())">,
      Since<13, "hasInt4Filter(op) && isInt16(op)">]>,
    FilterChannels<0> {
  let summary = "Multiplies the input's rows by an OI filter";
}

def TFL_BatchMatMulOp : TFL_BuiltinOp<"batch_matmul",
    TFL_Options<101, [BoolOption<"adj_x">, BoolOption<"adj_y">,
                      AsymmetricOption]>,
    (ins AnyTensor:$x, AnyTensor:$y), "batchMatMul">,
    Kernel<"f32 qi8=2 qi16=3", maxRank = 5, micro = "f32 qi8 qi16">,
    Features<[Since<4, "isHybrid(op) && op.getAsymmetricQuantizeInputs()">]>,
    Ranges<"Free"> {
  let summary = "Multiplies matrices, broadcasting the leading dimensions";
}

class TFL_PoolOp<string mnemonic, string meaning> : TFL_BuiltinOp<mnemonic,
    TFL_Options<5, [PaddingOption] # strides #
                   [PositiveOption<"filter_width">,
                    PositiveOption<"filter_height">, ActivationOption]>,
    (ins AnyTensor:$input), "pool"> {
  let summary = meaning # " of each window of an NHWC input";
}
def TFL_AveragePool2DOp : TFL_PoolOp<"average_pool_2d", "The mean">,
    Kernel<"f32 u8 i8=2 i16=3", micro = "f32 i8 i16">, Ranges<"Blends">;
def TFL_L2Pool2DOp : TFL_PoolOp<"l2_pool_2d", "The root mean square">,
    Kernel<"f32", micro = "f32">;
def TFL_MaxPool2DOp : TFL_PoolOp<"max_pool_2d", "The maximum">,
    Kernel<"f32 u8 i8=2 i16=3", micro = "f32 i8 i16">, Ranges<"Picks">;

defvar resizeFields =
    [BoolOption<"align_corners">, BoolOption<"half_pixel_centers">];
defvar resizeOperands = (ins AnyTensor:$input, AnyTensor:$size);
def TFL_ResizeBilinearOp : TFL_BuiltinOp<"resize_bilinear",
    TFL_Options<15, [UnusedOption, UnusedOption] # resizeFields>,
    resizeOperands, "resize">,
    Kernel<"f32 u8 i8=2 i16=4", micro = "f32 i8">,
    Features<[Since<3, "op.getHalfPixelCenters()">]>, Ranges<"Blends"> {
  let summary = "Resizes NHWC images by interpolation";
}
def TFL_ResizeNearestNeighborOp : TFL_BuiltinOp<"resize_nearest_neighbor",
    TFL_Options<74, resizeFields>, resizeOperands, "resize">,
    Kernel<"f32 u8 i8=2 i16=4", later = "f16 u16 i32 u32 bool",
           micro = "f32 i8 i16">,
    Features<[Since<3, "op.getHalfPixelCenters() || op.getAlignCorners()">]>,
    MovesData {
  let summary = "Resizes NHWC images by picking pixels";
}

class TFL_RowOp<string mnemonic, string meaning, TFL_Options options>
    : TFL_BuiltinOp<mnemonic, options, (ins AnyTensor:$input), "rows"> {
  let summary = meaning # ", along the last dimension";
}
def TFL_SoftmaxOp : TFL_RowOp<"softmax", "exp(beta * x) over its sum",
    TFL_Options<9, [FloatOption<"beta", "1.0f">]>>,
    Kernel<"f32 qu8 qi8=2 qi16=3", later = "f16", laterVersion = 4,
           micro = "f32 qi8 qi16">, FixedRange<"1.0f / 256", 0>;
def TFL_LogSoftmaxOp : TFL_RowOp<"log_softmax", "The logarithm of softmax",
    TFL_Options<36>>,
    Kernel<"f32 qu8 qi8=2", micro = "f32 qi8">, FixedRange<"16.0f / 256", 255>;
def TFL_L2NormalizationOp : TFL_RowOp<"l2_normalization", "x over its length",
    TFL_Options<12, [ActivationOption]>>,
    Kernel<"f32 qu8 qi8=2", micro = "f32 qi8">, FixedRange<"1.0f / 128", 128>;
def TFL_LocalResponseNormalizationOp : TFL_RowOp<"local_response_normalization",
    "x / (bias + alpha * the sum of squares within radius) ^ beta",
    TFL_Options<13, [IntOption<"radius", 5>, FloatOption<"bias", "1.0f">,
                     FloatOption<"alpha", "1.0f">,
                     FloatOption<"beta", "0.5f">]>>, Kernel<"f32">;

class TFL_ReduceOp<string mnemonic, string meaning> : TFL_BuiltinOp<mnemonic,
    TFL_Options<27, [BoolOption<"keep_dims">]>,
    (ins AnyTensor:$input, AnyTensor:$axes), "reduce"> {
  let summary = meaning # " along `axes`";
}
def TFL_MeanOp : TFL_ReduceOp<"mean", "The mean">,
    Kernel<"f32 u8 i8=2 i16=3 i32 i64", micro = "f32 i8 i16">,
    Ranges<"Narrows">;
def TFL_ReduceAllOp : TFL_ReduceOp<"reduce_all", "Logical and">,
    Kernel<"bool", micro = "bool">;
def TFL_ReduceAnyOp : TFL_ReduceOp<"reduce_any", "Logical or">, Kernel<"bool">;
def TFL_ReduceMaxOp : TFL_ReduceOp<"reduce_max", "The maximum">,
    Kernel<"f32 bool u8 i8=2 i16=3 i32 i64", micro = "f32 i8">, Ranges<"Picks">;
def TFL_ReduceMinOp : TFL_ReduceOp<"reduce_min", "The minimum">,
    Kernel<"f32 bool u8 i8=2 i16=3 i32 i64", micro = "f32 i8">, Ranges<"Picks">;
def TFL_ReduceProdOp : TFL_ReduceOp<"reduce_prod", "The product">,
    Kernel<"f32 u8 i8=2 i16=2 i32 i64">;
def TFL_SumOp : TFL_ReduceOp<"sum", "The sum">,
    Kernel<"f32 u8 i8=2 i16 i32 i64", micro = "f32 i8 i16">, Ranges<"Free">;

class TFL_ArgOp<string mnemonic, string meaning, int options>
    : TFL_BuiltinOp<mnemonic, TFL_Options<options, [ResultTypeOption]>,
                    (ins AnyTensor:$input, AnyTensor:$axis), "argReduce"> {
  let summary = "The index of the first " # meaning # " along `axis`";
}
def TFL_ArgMaxOp : TFL_ArgOp<"arg_max", "maximum", 40>,
    Kernel<"f32 bool=3 u8 i8=2 i32", micro = "f32 i8">, Ranges<"Free">;
def TFL_ArgMinOp : TFL_ArgOp<"arg_min", "minimum", 57>,
    Kernel<"f32 bool=3 u8 i8=2 i32", micro = "f32 i8">, Ranges<"Free">;

def TFL_CumsumOp : TFL_BuiltinOp<"cumsum",
    TFL_Options<102, [BoolOption<"exclusive">, BoolOption<"reverse">]>,
    (ins AnyTensor:$input, AnyTensor:$axis), "alongAxes">,
    Kernel<"f32 i32 i64", micro = "f32"> {
  let summary = "Running sums along `axis`";
}

def TFL_ReduceWindowOp : TFL_BuiltinOp<"reduce_window",
    TFL_Options2<20, [
      TFL_EnumOption<"reduce_function", TFL_ReduceFunction, "ADD">]>,
    (ins AnyTensor:$input, AnyTensor:$init_value, AnyTensor:$window_shape,
         AnyTensor:$window_strides, AnyTensor:$window_dilations),
    "reduceWindow">, Kernel<"f32 f64 bool u8 i8 i16 i32 i64"> {
  let summary = "Reduces each window, in any rank";
}

def TFL_RFFT2dOp : TFL_BuiltinOp<"rfft2d", TFL_Options<105>,
    (ins AnyTensor:$input, AnyTensor:$fft_length), "rfft2D">, Kernel<"f32"> {
  let summary = "The Fourier transform of the last two dimensions";
}

// Clamping its input would change which elements are the largest, so it blends.
def TFL_TopKV2Op : TFL_BuiltinOp<"topk_v2", TFL_Options<34>,
    (ins AnyTensor:$input, AnyTensor:$k), "topK">,
    Kernel<"f32 u8 i8=2 i16=3 i32 i64">, Ranges<"Blends"> {
  let summary = "The k largest values of each row, and their indices";
  let results = (outs AnyTensor:$values, AnyTensor:$indices);
}

defvar suppressionOperands = (ins AnyTensor:$boxes, AnyTensor:$scores,
    AnyTensor:$max_output_size, AnyTensor:$iou_threshold,
    AnyTensor:$score_threshold);
def TFL_NonMaxSuppressionV4Op : TFL_BuiltinOp<"non_max_suppression_v4",
    TFL_Options<95>, suppressionOperands, "nonMaxSuppression">, Kernel<"f32"> {
  let summary = "Picks boxes by score, dropping those that overlap a pick";
  let results = (outs AnyTensor:$selected_indices, AnyTensor:$valid_outputs);
}
def TFL_NonMaxSuppressionV5Op : TFL_BuiltinOp<"non_max_suppression_v5",
    TFL_Options<96>, !con(suppressionOperands, (ins AnyTensor:$soft_nms_sigma)),
    "nonMaxSuppression">, Kernel<"f32"> {
  let summary = "Picks boxes by score, fading those that overlap a pick";
  let results = (outs AnyTensor:$selected_indices, AnyTensor:$selected_scores,
                      AnyTensor:$valid_outputs);
}

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLLAYEROPS_TD
