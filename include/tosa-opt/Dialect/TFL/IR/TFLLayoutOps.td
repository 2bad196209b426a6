//===- TFLLayoutOps.td - Ops that move elements ------------*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLLAYOUTOPS_TD
#define TOSA_OPT_DIALECT_TFL_IR_TFLLAYOUTOPS_TD

include "tosa-opt/Dialect/TFL/IR/TFLBase.td"

class TFL_LayoutOp<string mnemonic, string meaning, TFL_Options options,
                   dag operands, string shapeRule>
    : TFL_BuiltinOp<mnemonic, options, operands, shapeRule> {
  let summary = meaning;
}

// Shapes, and tensors made from them.

def TFL_ShapeOp : TFL_LayoutOp<"shape", "The input's shape",
    TFL_Options<55, [ResultTypeOption]>, (ins AnyTensor:$input), "shape">,
    Kernel<"*", micro = "*">, Ranges<"Free">;
def TFL_RankOp : TFL_LayoutOp<"rank", "The input's rank",
    TFL_Options<86>, (ins AnyTensor:$input), "scalar">,
    Kernel<"*">, Ranges<"Free">;
def TFL_BroadcastArgsOp : TFL_LayoutOp<"broadcast_args",
    "The shape that two shapes broadcast to",
    NoOptions, (ins AnyTensor:$s0, AnyTensor:$s1), "broadcastArgs">,
    Kernel<"*", micro = "i32 i64">;
def TFL_FillOp : TFL_LayoutOp<"fill", "Copies of a scalar",
    TFL_Options<68>, (ins AnyTensor:$dims, AnyTensor:$input), "fill">,
    Kernel<"f32 f16=4 bool=2 i8=3 i16=3 i32 i64 string=2", operand = 1,
           later = "u8 u16 u32 c64", laterVersion = 5, micro = "f32 i8 i32">,
    MovesData;
def TFL_RangeOp : TFL_LayoutOp<"range", "From start up to limit, by delta",
    TFL_Options<73>, (ins AnyTensor:$start, AnyTensor:$limit, AnyTensor:$delta),
    "range">, Kernel<"f32 i32 i64=2">;

// The same elements in another shape or order.

def TFL_ReshapeOp : TFL_LayoutOp<"reshape", "Another shape; one size may be -1",
    TFL_Options<17>, (ins AnyTensor:$input, AnyTensor:$shape), "reshape">,
    Kernel<"*", micro = "*">, MovesData;
def TFL_SqueezeOp : TFL_LayoutOp<"squeeze", "Drops dimensions of size 1",
    TFL_Options<30, [
      TFL_Option<"squeeze_dims", OptionalAttr<I64ArrayAttr>, "Int32List">]>,
    (ins AnyTensor:$input), "squeeze">,
    Kernel<"string=2 *", maxRank = 8, micro = "*">, MovesData;
def TFL_ExpandDimsOp : TFL_LayoutOp<"expand_dims", "Adds a dimension of size 1",
    TFL_Options<52>, (ins AnyTensor:$input, AnyTensor:$dim), "expandDims">,
    Kernel<"*", micro = "f32 qi8 qi16">, MovesData;
def TFL_TransposeOp : TFL_LayoutOp<"transpose", "Permutes the dimensions",
    TFL_Options<26>, (ins AnyTensor:$input, AnyTensor:$perm), "transpose">,
    Kernel<"f32 bool=3 u8 i8=2 i16=5 i32 i64 i4=7", maxRank = 6,
           later = "u16 u32 f16 c64", laterVersion = 9, micro = "f32 i8 i16">,
    Features<[
      Since<4, "getRank(op.getInput()) > 4">,
      Since<6, "getRank(op.getInput()) > 5">]>,
    MovesData;
def TFL_ReverseV2Op : TFL_LayoutOp<"reverse_v2", "Reverses dimensions",
    TFL_Options<81>, (ins AnyTensor:$input, AnyTensor:$axis), "alongAxes">,
    Kernel<"f32 bool=2 u8 i8=3 i16 i32 i64", later = "f16", laterVersion = 4,
           micro = "f32 i8 u8 i16 i32 i64 bool">, MovesData;
def TFL_ReverseSequenceOp : TFL_LayoutOp<"reverse_sequence",
    "Reverses the start of each sequence",
    TFL_Options<87, [IntOption<"seq_dim">, IntOption<"batch_dim">]>,
    (ins AnyTensor:$input, AnyTensor:$seq_lengths), "reverseSequence">,
    Kernel<"f32 u8 i16 i32 i64">;
def TFL_SpaceToDepthOp : TFL_LayoutOp<"space_to_depth",
    "Moves blocks of pixels into the channels",
    TFL_Options<19, [PositiveOption<"block_size">]>, (ins AnyTensor:$input),
    "spaceToDepth">,
    Kernel<"f32 u8 i8=2 i32 i64", micro = "f32 i8">, MovesData;
def TFL_DepthToSpaceOp : TFL_LayoutOp<"depth_to_space",
    "Moves channels into blocks of pixels",
    TFL_Options<94, [PositiveOption<"block_size">]>, (ins AnyTensor:$input),
    "depthToSpace">,
    Kernel<"f32 u8 i8=2 i32 i64", micro = "f32 i8">, MovesData;
def TFL_SpaceToBatchNdOp : TFL_LayoutOp<"space_to_batch_nd",
    "Pads, and moves blocks of pixels into the batch", TFL_Options<25>,
    (ins AnyTensor:$input, AnyTensor:$block_shape, AnyTensor:$paddings),
    "spaceToBatch">,
    Kernel<"f32 u8 i8=2 i16=4 i32 i64", maxRank = 4,
           later = "bool u16 u32 f16 c64", micro = "f32 i8">,
    Features<[Since<3, "getRank(op.getInput()) != 4">]>, MovesData;
def TFL_BatchToSpaceNdOp : TFL_LayoutOp<"batch_to_space_nd",
    "Moves the batch into blocks of pixels, and crops", TFL_Options<24>,
    (ins AnyTensor:$input, AnyTensor:$block_shape, AnyTensor:$crops),
    "batchToSpace">,
    Kernel<"f32 u8 i8=2 i16=4 i32 i64", maxRank = 4,
           later = "bool u16 u32 f16 c64", micro = "f32 i8">,
    Features<[Since<3, "getRank(op.getInput()) != 4">]>, MovesData;

// Joining and growing.

def TFL_ConcatenationOp : TFL_LayoutOp<"concatenation", "Joins along `axis`",
    TFL_Options<10, [IntOption<"axis">, ActivationOption]>,
    (ins Variadic<AnyTensor>:$values), "concatenation">,
    Kernel<"f32 bool u8 i8=2 i16=3 i32 u32=4 i64", later = "f16",
           laterVersion = 7, micro = "f32 i8 i16 i32 i64 bool">, MovesData;
def TFL_PackOp : TFL_LayoutOp<"pack", "Stacks along a new `axis`",
    TFL_Options<59, [IntOption<"values_count">, IntOption<"axis">]>,
    (ins Variadic<AnyTensor>:$values), "pack">,
    Kernel<"f32 u8 i8=2 i16=3 i32 u32=4 i64", micro = "f32 i8 i16 i32 i64">,
    MovesData;
def TFL_TileOp : TFL_LayoutOp<"tile", "Repeats the input",
    TFL_Options<51>, (ins AnyTensor:$input, AnyTensor:$multiples), "tile">,
    Kernel<"f32 bool u8 i8=3 i32 i64 string=2", later = "i16 u16 u32 f16 c64">,
    MovesData;
def TFL_BroadcastToOp : TFL_LayoutOp<"broadcast_to", "Broadcasts to a shape",
    TFL_Options<104>, (ins AnyTensor:$input, AnyTensor:$shape), "broadcastTo">,
    Kernel<"i8=3 i16=3 *=2", maxRank = 8, micro = "*">, MovesData;
def TFL_PadOp : TFL_LayoutOp<"pad", "Pads with zero",
    TFL_Options<22>, (ins AnyTensor:$input, AnyTensor:$padding), "pad">,
    Kernel<"f32 u8 i8=2 i16=3 i32 i64", maxRank = 5, later = "bool f16",
           laterVersion = 6, micro = "f32 i8 i16 i32">,
    Features<[Since<4, "getRank(op.getInput()) > 4">]>, MovesData;
def TFL_PadV2Op : TFL_LayoutOp<"padv2", "Pads with a value", TFL_Options<43>,
    (ins AnyTensor:$input, AnyTensor:$padding,
         TFL_TensorOrNone:$constant_values), "pad">,
    Kernel<"f32 u8 i8=2 i16=3 i32 i64", maxRank = 5, later = "bool f16",
           laterVersion = 6, micro = "f32 i8 i16 i32">,
    Features<[Since<4, "getRank(op.getInput()) > 4">]>, MovesData;
def TFL_MirrorPadOp : TFL_LayoutOp<"mirror_pad", "Pads with a reflection",
    TFL_Options<77, [
      TFL_Option<"mode", TFL_MirrorPadModeAttr, "MirrorPadMode">]>,
    (ins AnyTensor:$input, AnyTensor:$padding), "pad">,
    Kernel<"f32 u8 i8=2 i16=3 i32 i64", later = "bool u16 u32 f16 c64",
           micro = "f32 i8">, MovesData;
def TFL_DilateOp : TFL_LayoutOp<"dilate", "Pads between the elements",
    TFL_Options2<18>,
    (ins AnyTensor:$input, AnyTensor:$dilations, AnyTensor:$padding_value),
    "dilate">, Kernel<"*">;
def TFL_MatrixDiagOp : TFL_LayoutOp<"matrix_diag",
    "Matrices with the given diagonals",
    TFL_Options<88>, (ins AnyTensor:$diagonal), "matrixDiag">, Kernel<"*">;
def TFL_MatrixSetDiagOp : TFL_LayoutOp<"matrix_set_diag",
    "Replaces the diagonal of each matrix", TFL_Options<90>,
    (ins AnyTensor:$input, AnyTensor:$diagonal), "matrixSetDiag">, Kernel<"*">;

// Cutting.

def TFL_SliceOp : TFL_LayoutOp<"slice", "A box; a size of -1 reaches the end",
    TFL_Options<48>, (ins AnyTensor:$input, AnyTensor:$begin, AnyTensor:$size),
    "slice">,
    Kernel<"f32 bool u8 i8=2 i16=4 i32 u32=6 i64 string=3", maxRank = 5,
           later = "u16 f16 c64", laterVersion = 8,
           micro = "f32 i8 i16 i32 bool">,
    Features<[Since<5, "getRank(op.getInput()) > 4">]>, MovesData;
def TFL_StridedSliceOp : TFL_LayoutOp<"strided_slice", "NumPy's basic indexing",
    TFL_Options<32, [IntOption<"begin_mask">, IntOption<"end_mask">,
                     IntOption<"ellipsis_mask">, IntOption<"new_axis_mask">,
                     IntOption<"shrink_axis_mask">, BoolOption<"offset">]>,
    (ins AnyTensor:$input, AnyTensor:$begin, AnyTensor:$end,
         AnyTensor:$strides), "stridedSlice">,
    Kernel<"f32 bool=3 u8 i8=2 i16 i32 u32=7 i64 string=5", maxRank = 5,
           later = "u16 f16 c64", micro = "f32 i8 i16 i32 bool">,
    Features<[
      Since<4, "getRank(op.getInput()) > 4">,
      Since<6, "op.getEllipsisMask() || op.getNewAxisMask()">,
      Since<8, "op.getOffset()">]>,
    MovesData;
let results = (outs Variadic<AnyTensor>:$outputs) in {
  def TFL_SplitOp : TFL_LayoutOp<"split", "Cuts into equal parts",
      TFL_Options<35, [PositiveOption<"num_splits">]>,
      (ins AnyTensor:$split_dim, AnyTensor:$value), "split">,
      Kernel<"f32 u8 i8=2 i16=4 i32=3 i64", operand = 1,
             micro = "f32 i8 i16 i32">, MovesData;
  def TFL_SplitVOp : TFL_LayoutOp<"split_v", "Cuts into parts of given sizes",
      TFL_Options<79, [PositiveOption<"num_splits">]>,
      (ins AnyTensor:$value, AnyTensor:$size_splits, AnyTensor:$split_dim),
      "splitV">,
    Kernel<"f32 u8 i8=2 i16 i32 i64", micro = "f32 i8 i16 i32">, MovesData;
  def TFL_UnpackOp : TFL_LayoutOp<"unpack", "The inverse of pack",
      TFL_Options<64, [IntOption<"num">, IntOption<"axis">]>,
      (ins AnyTensor:$input), "unpack">,
      Kernel<"f32 bool=3 u8=2 i8=2 i16=4 i32", later = "f16", laterVersion = 6,
             micro = "f32 i8 i16 i32">, MovesData;
}

// Reading and writing by index.

def TFL_GatherOp : TFL_LayoutOp<"gather", "Picks slices along `axis`",
    TFL_Options<23, [IntOption<"axis">, IntOption<"batch_dims">]>,
    (ins AnyTensor:$params, AnyTensor:$indices), "gather">,
    Kernel<"f32 bool=3 u8 i8=2 i16=4 i32 i64 string i4=7", later = "f16",
           laterVersion = 8, micro = "f32 i8">,
    Features<[
      Since<5, "op.getBatchDims() != 0">,
      Since<6, "isInteger(op.getIndices(), 16)">]>,
    MovesData;
def TFL_GatherNdOp : TFL_LayoutOp<"gather_nd", "Picks slices by coordinates",
    TFL_Options<83>, (ins AnyTensor:$params, AnyTensor:$indices), "gatherNd">,
    Kernel<"f32 bool=5 u8 i8 i16=3 i32 i64 string=2", later = "f16",
           laterVersion = 6, micro = "f32 i8">,
    Features<[Since<4, "isInteger(op.getIndices(), 16)">]>, MovesData;
def TFL_EmbeddingLookupOp : TFL_LayoutOp<"embedding_lookup", "Picks rows",
    NoOptions, (ins AnyTensor:$lookup, AnyTensor:$value), "embeddingLookup">,
    Kernel<"f32 u8=2 i8=3 i4=4", operand = 1,
           later = "i2 i16 i32 i64 bool u16 u32 f16 c64", laterVersion = 6,
           micro = "f32 i8">,
    Features<[Since<4, "isPerChannel(op.getValue())">]>, MovesData;
def TFL_OneHotOp : TFL_LayoutOp<"one_hot",
    "on_value at each index of a new `axis`, and off_value elsewhere",
    TFL_Options<61, [IntOption<"axis", -1>]>,
    (ins AnyTensor:$indices, AnyTensor:$depth, AnyTensor:$on_value,
         AnyTensor:$off_value), "oneHot">,
    Kernel<"f32 bool u8 i8 i32 i64", operand = 2>;
def TFL_DynamicUpdateSliceOp : TFL_LayoutOp<"dynamic_update_slice",
    "Overwrites a box, moved to lie within the operand", TFL_Options<117>,
    (ins AnyTensor:$input, AnyTensor:$update, AnyTensor:$start_indices),
    "dynamicUpdateSlice">,
    Kernel<"f32 f16=3 bool i8 i32 i64", later = "u8 i16 u16 u32 c64",
           laterVersion = 6, micro = "f32 i8 i16 i32">,
    Features<[Since<2, "isInteger(op.getStartIndices(), 64)">]>, MovesData;
def TFL_ScatterNdOp : TFL_LayoutOp<"scatter_nd",
    "Adds slices into zeros by coordinates", TFL_Options<97>,
    (ins AnyTensor:$indices, AnyTensor:$updates, AnyTensor:$shape),
    "scatterNd">, Kernel<"f32 bool u8 i8 i32 i64", operand = 1>;
def TFL_SparseToDenseOp : TFL_LayoutOp<"sparse_to_dense",
    "Writes elements into a default by coordinates",
    TFL_Options<50, [UnusedOption]>,
    (ins AnyTensor:$sparse_indices, AnyTensor:$output_shape,
         AnyTensor:$sparse_values, AnyTensor:$default_value), "sparseToDense">,
    Kernel<"f32 u8=3 i8=3 i32 i64=2", operand = 2>;
def TFL_SegmentSumOp : TFL_LayoutOp<"segment_sum",
    "The sum of each run of rows", TFL_Options<100>,
    (ins AnyTensor:$input, AnyTensor:$segment_ids), "segmentSum">,
    Kernel<"f32 i32">;

class TFL_UnsortedSegmentOp<string kind, string meaning, int options>
    : TFL_LayoutOp<"unsorted_segment_" # kind,
        meaning # " of the rows of each segment", TFL_Options<options>,
        (ins AnyTensor:$input, AnyTensor:$segment_ids, AnyTensor:$num_segments),
        "unsortedSegment">;
def TFL_UnsortedSegmentMaxOp : TFL_UnsortedSegmentOp<"max", "The maximum", 119>,
    Kernel<"f32 i32">;
def TFL_UnsortedSegmentMinOp : TFL_UnsortedSegmentOp<"min", "The minimum", 120>,
    Kernel<"f32 i32">;
def TFL_UnsortedSegmentProdOp
    : TFL_UnsortedSegmentOp<"prod", "The product", 118>, Kernel<"f32 i32">;
def TFL_UnsortedSegmentSumOp : TFL_UnsortedSegmentOp<"sum", "The sum", 121>,
    Kernel<"f32 i32", micro = "f32 qi8 qi16">;

// Ops whose result shape depends on the values of their input.

def TFL_WhereOp : TFL_LayoutOp<"where", "The coordinates of non-zero elements",
    TFL_Options<85>, (ins AnyTensor:$condition), "">,
    Kernel<"bool f32=2 u8=2 i8=2 i32=2 u32=2 i64=2">;
def TFL_UniqueOp : TFL_LayoutOp<"unique", "The distinct elements",
    TFL_Options<80>, (ins AnyTensor:$input), "">,
    Kernel<"f32 u8 i8 i16 i32 i64"> {
  let results = (outs AnyTensor:$output, AnyTensor:$idx);
}

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLLAYOUTOPS_TD
