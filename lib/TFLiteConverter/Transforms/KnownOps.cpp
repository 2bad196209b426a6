//===- KnownOps.cpp - Operators that need no OpDef from the user ----------===//

#include "TFLiteConverter/Transforms/KnownOps.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::converter {

OpDefs getLiteRTOpDefs(MLIRContext *context) {
  OpDefs defs;
  llvm::cantFail(parseOpDefs(R"(
    name: "TFLite_Detection_PostProcess"
    input_arg: [{name: "boxes"}, {name: "scores"}, {name: "anchors"}]
    output_arg: [{name: "boxes"}, {name: "classes"}, {name: "scores"},
                 {name: "count"}]
    attr: [{name: "x_scale"}, {name: "y_scale"}, {name: "w_scale"},
           {name: "h_scale"}, {name: "num_classes"}, {name: "max_detections"},
           {name: "max_classes_per_detection"}, {name: "nms_iou_threshold"},
           {name: "nms_score_threshold"}]
    attr {name: "detections_per_class" default_value {i: 100}}
    attr {name: "use_regular_nms" default_value {b: false}}
  )",
                             context, defs));
  return defs;
}

namespace {
/// The text of a TF op leaves out the attributes that its tensors imply, and a
/// NodeDef must have them.
struct Signature {
  /// A word for each input, then `>` and one for each output: the attribute
  /// that holds its type, or `_`. A list is `count*type`, or `types[]`.
  StringLiteral arguments;
  StringLiteral operators;
};
} // namespace

static constexpr Signature kSignatures[] = {
    {"T U", "FusedBatchNormV2 FusedBatchNormV3"},
    {"T", "FusedBatchNorm ResizeNearestNeighbor"},
    {"", "FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars "
         "FakeQuantWithMinMaxVarsPerChannel TensorListLength TensorListResize"},
    {"> element_dtype",
     "TensorListConcat TensorListGather TensorListGetItem TensorListStack"},
    {"> _ element_dtype", "TensorListPopBack"},
    {"> shape_type", "TensorListElementShape"},
    {"_ element_dtype", "TensorListPushBack TensorListScatterIntoExistingList"},
    {"_ _ element_dtype", "TensorListSetItem"},
    {"element_dtype shape_type", "TensorListFromTensor TensorListSplit"},
    {"element_dtype _ shape_type", "TensorListScatter TensorListScatterV2"},
    {"shape_type", "EmptyTensorList TensorListReserve"},
    {"",
     "AudioSpectrogram CTCLossV2 CombinedNonMaxSuppression DecodeAndCropJpeg "
     "DecodeBase64 DecodeBmp DecodeGif DecodeJpeg DecodeWav EncodeBase64 "
     "EncodeJpeg EncodeWav ExtractGlimpse ExtractGlimpseV2 "
     "GenerateBoundingBoxProposals LogicalAnd LogicalNot LogicalOr Mfcc "
     "NonMaxSuppression NonMaxSuppressionWithOverlaps ReduceJoin "
     "RegexFullMatch RegexReplace SparseReshape StatelessRandomGetAlg "
     "StaticRegexFullMatch StaticRegexReplace StringLength StringLower "
     "StringSplit StringSplitV2 StringStrip StringToHashBucket "
     "StringToHashBucketFast StringToHashBucketStrong StringUpper SyncDevice"},
    {"> dtype", "DecodeImage DecodePng Empty"},
    {"> out_type", "DecodePaddedRaw DecodeRaw ParseTensor StringToNumber"},
    {"> output_type", "ExtractJpegShape"},
    {"N*T > N*out_type", "ShapeN"},
    {"N*T > T", "AccumulateNV2 AddN Einsum Pack"},
    {"N*T Tidx > T", "ConcatV2"},
    {"N*_ > _", "StringJoin"},
    {"RAGGED_RANK*Tsplits T > _ T _", "RaggedTensorToSparse"},
    {"SrcT > DstT", "Cast"},
    {"T",
     "Abs Acos Acosh Add AddV2 AdjustContrastv2 AdjustHue AdjustSaturation "
     "ApproxTopK ApproximateEqual AsString Asin Asinh Atan Atan2 Atanh "
     "AvgPool AvgPool3D BandedTriangularSolve BatchMatMul BatchMatMulV2 "
     "BesselI0 BesselI0e BesselI1 BesselI1e Betainc BiasAdd BiasAddV1 "
     "BitwiseAnd BitwiseOr BitwiseXor BroadcastArgs Bucketize "
     "CTCGreedyDecoder CTCLoss Ceil CheckNumerics CheckNumericsV2 "
     "CheckPinned Cholesky ClipByValue Conj Conv Conv2D "
     "Conv2DBackpropInputV2 Conv3D Cos Cosh CropAndResize Cross Dawsn "
     "DepthToSpace DepthwiseConv2dNative Diag DiagPart Digamma Dilation2D "
     "Dilation2DBackpropInput Div DivNoNan DrawBoundingBoxes "
     "DrawBoundingBoxesV2 Elu EncodePng EnsureShape Equal Erf Erfc Erfinv "
     "Exp Expint Expm1 ExtractImagePatches ExtractVolumePatches Fingerprint "
     "Floor FloorDiv FloorMod FresnelCos FresnelSin Greater GreaterEqual "
     "HSVToRGB Identity Igamma Igammac Inv Invert InvertPermutation IsFinite "
     "IsInf IsNan L2Loss LRN LeakyRelu LeftShift Less LessEqual Lgamma Log "
     "Log1p LogMatrixDeterminant LogSoftmax MatMul MatrixDeterminant "
     "MatrixDiag MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3 "
     "MatrixDiagV2 MatrixDiagV3 MatrixInverse MatrixLogarithm MatrixSetDiag "
     "MatrixSetDiagV2 MatrixSetDiagV3 MatrixSolve MatrixSolveLs "
     "MatrixSquareRoot MatrixTriangularSolve MaxPool MaxPool3D MaxPoolV2 "
     "Maximum Minimum Mod Mul MulNoNan Ndtri Neg NextAfter "
     "NonMaxSuppressionV5 NotEqual NthElement OnesLike Polygamma "
     "PopulationCount Pow Qr RGBToHSV RandomShuffle Rank RealDiv Reciprocal "
     "Relu Relu6 ResizeArea ResizeBicubic ResizeBilinear Reverse RightShift "
     "Rint Round Rsqrt SampleDistortedBoundingBox "
     "SampleDistortedBoundingBoxV2 ScaleAndTranslate SelfAdjointEigV2 Selu "
     "Sigmoid Sign Sin Sinh Snapshot Softmax SoftmaxCrossEntropyWithLogits "
     "Softplus Softsign SpaceToDepth Spence Sqrt Square SquaredDifference "
     "Squeeze StatelessShuffle Sub Svd Tan Tanh ToBool TridiagonalMatMul "
     "TridiagonalSolve TruncateDiv TruncateMod Where Xdivy Xlog1py Xlogy "
     "ZerosLike Zeta"},
    {"T > Tout", "Angle Complex ComplexAbs Eig Imag Real"},
    {"T > Tsplits", "RaggedRange"},
    {"T > _ Targmax", "MaxPoolWithArgmax"},
    {"T > _ out_idx", "ListDiff Unique UniqueWithCounts"},
    {"T > _ output_idx_type", "Lu"},
    {"T > dtype",
     "HistogramFixedWidth RandomStandardNormal RandomUniform TruncatedNormal"},
    {"T > num*T", "Unpack"},
    {"T > out_type", "LowerBound Shape Size UpperBound"},
    {"T > output_dtype", "Multinomial"},
    {"T > type", "Bitcast"},
    {"T Index", "Slice StridedSlice TensorStridedSliceUpdate"},
    {"T Taxis > _ out_idx", "UniqueV2 UniqueWithCountsV2"},
    {"T Tblock_shape Tcrops", "BatchToSpaceND"},
    {"T Tblock_shape Tpaddings", "SpaceToBatchND"},
    {"T Tdim", "ExpandDims"},
    {"T Tidx", "BatchToSpace BroadcastTo Cumprod Cumsum CumulativeLogsumexp "
               "EuclideanNorm Max Mean Min Prod ReverseV2 Sum"},
    {"T Tidx > output_type", "ArgMax ArgMin"},
    {"T Tidx Tsegmentids",
     "SparseSegmentMean SparseSegmentSqrtN SparseSegmentSum"},
    {"T Tidx Tsegmentids Tnumsegments",
     "SparseSegmentMeanWithNumSegments SparseSegmentSqrtNWithNumSegments "
     "SparseSegmentSumWithNumSegments"},
    {"T Tindex", "MatrixBandPart"},
    {"T Tindices",
     "ScatterNdNonAliasingAdd SegmentMax SegmentMean SegmentMin SegmentProd "
     "SegmentSum TensorScatterAdd TensorScatterMax TensorScatterMin "
     "TensorScatterSub TensorScatterUpdate"},
    {"T Tindices Tnumsegments",
     "SegmentMaxV2 SegmentMinV2 SegmentProdV2 SegmentSumV2 "
     "UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd "
     "UnsortedSegmentSum"},
    {"T Tk > _ index_type", "TopKV2"},
    {"T Tlabels", "SparseSoftmaxCrossEntropyWithLogits"},
    {"T Tlen", "ReverseSequence"},
    {"T Tlen _ > num_split*T", "SplitV"},
    {"T Tmultiples", "Tile"},
    {"T Tout", "RandomUniformInt"},
    {"T Tpaddings", "MirrorPad Pad PadV2 SpaceToBatch"},
    {"T Tperm", "ConjugateTranspose Transpose"},
    {"T Tseed > dtype",
     "StatelessRandomNormal StatelessRandomUniform "
     "StatelessRandomUniformFullInt StatelessTruncatedNormal"},
    {"T Tseed dtype", "StatelessRandomUniformInt"},
    {"T Tshape", "Reshape"},
    {"T Tshift Taxis", "Roll"},
    {"T _ > num_partitions*T", "DynamicPartition"},
    {"T _ Tidx", "LinSpace"},
    {"T _ Tseed > output_dtype", "StatelessMultinomial"},
    {"T _ _ T_threshold",
     "NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionV4"},
    {"T _ _ Tseed", "StatelessSampleDistortedBoundingBox"},
    {"TI _ T", "OneHot"},
    {"T[] > T[]", "IdentityN"},
    {"T[] > _", "StringFormat"},
    {"Ta Tb > Tout", "BatchMatMulV3"},
    {"Tcomplex", "FFT FFT2D FFT3D FFTND IFFT IFFT2D IFFT3D IFFTND"},
    {"Tcomplex > Treal", "IRFFT IRFFT2D IRFFT3D IRFFTND"},
    {"Tidx", "Range UnravelIndex"},
    {"Tidx _ T", "DenseBincount"},
    {"Tindices T", "ScatterNd SparseTensorDenseAdd SparseTensorDenseMatMul"},
    {"Tindices _ T", "SparseToDense"},
    {"Tparams Tindices", "Gather GatherNd"},
    {"Tparams Tindices Taxis", "GatherV2"},
    {"Treal > Tcomplex", "RFFT RFFT2D RFFT3D RFFTND"},
    {"Tseed", "StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg"},
    {"Tshape > dtype",
     "StatelessRandomNormalV2 StatelessRandomUniformFullIntV2 "
     "StatelessRandomUniformV2 StatelessTruncatedNormalV2"},
    {"Tshape T", "Conv3DBackpropInputV2"},
    {"Tshape T T num_row_partition_tensors*Tindex > T", "RaggedTensorToTensor"},
    {"Tshape _ _ _ dtype", "StatelessRandomUniformIntV2"},
    {"_ N*T > T", "Concat"},
    {"_ N*shape_type > N*shape_type", "ConcatOffset"},
    {"_ T",
     "Conv2DBackpropInput DepthwiseConv2dNativeBackpropInput EditDistance "
     "InTopK InTopKV2 RaggedFillEmptyRows Select SelectV2 SetSize "
     "SparseFillEmptyRows SparseReorder SparseSlice SparseSoftmax Substr"},
    {"_ T > num_split*T", "Split"},
    {"_ T[] >", "Assert"},
    {"_ Tidx", "All Any"},
    {"_ Tidx _ T", "RaggedBincount"},
    {"_ Tindices Tnumsegments", "UnsortedSegmentJoin"},
    {"_ Tsplits", "StringNGrams"},
    {"_ _ T", "Bincount"},
    {"dtype", "ImageProjectiveTransformV2 ImageProjectiveTransformV3"},
    {"dtype Tseed", "RandomIndexShuffle"},
    {"index_type T", "Fill"},
};

static std::vector<OpDef::Argument> readArguments(StringRef text) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  std::vector<OpDef::Argument> arguments;
  for (StringRef word : words) {
    OpDef::Argument &argument = arguments.emplace_back();
    if (word.contains('*'))
      std::tie(argument.numberAttr, word) = word.split('*');
    if (word.consume_back("[]"))
      argument.typeListAttr = word;
    else if (word != "_")
      argument.typeAttr = word;
  }
  return arguments;
}

std::optional<OpDef> findTensorFlowOpDef(StringRef name) {
  for (const Signature &signature : kSignatures) {
    if (llvm::is_contained(llvm::split(signature.operators, ' '), name)) {
      auto [inputs, outputs] = signature.arguments.split('>');
      return OpDef{readArguments(inputs), readArguments(outputs), {}};
    }
  }
  return std::nullopt;
}

} // namespace mlir::tosa_opt::converter
