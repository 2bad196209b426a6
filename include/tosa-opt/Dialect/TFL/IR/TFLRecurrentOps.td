//===- TFLRecurrentOps.td - Ops that keep state ------------*- tablegen -*-===//
//
// Each of these ops updates its state operands in place. An operand that is a
// constant marked `tfl.is_variable` keeps that state between calls.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLRECURRENTOPS_TD
#define TOSA_OPT_DIALECT_TFL_IR_TFLRECURRENTOPS_TD

include "tosa-opt/Dialect/TFL/IR/TFLBase.td"

class TFL_RecurrentOp<string mnemonic, TFL_Options options, dag operands,
                      string shapeRule>
    : TFL_BuiltinOp<mnemonic, options, operands, shapeRule,
                    [TFL_StateEffects]>;

// Operands of one type, by name.
class TFL_Operands<Type type, string prefix, list<string> names> {
  dag operands = !dag(ins, !listsplat(type, !size(names)),
                      !foreach(name, names, prefix # name));
}
class TFL_Required<string prefix, list<string> names>
    : TFL_Operands<AnyTensor, prefix, names>;
class TFL_Optional<string prefix, list<string> names>
    : TFL_Operands<TFL_TensorOrNone, prefix, names>;

class TFL_RNNOperands<string prefix> : TFL_Required<prefix,
    ["weights", "recurrent_weights", "bias", "hidden_state"]>;

def TFL_RNNOp : TFL_RecurrentOp<"rnn",
    TFL_Options<7, [ActivationOption, AsymmetricOption]>,
    !con((ins AnyTensor:$input), TFL_RNNOperands<"">.operands), "rnn">,
    Kernel<"f32">,
    Features<[
      Since<2, "isHybrid(op)">,
      Since<3, "isHybrid(op) && op.getAsymmetricQuantizeInputs()">]> {
  let summary = "One step of a basic recurrent cell";
}

def TFL_UnidirectionalSequenceRNNOp : TFL_RecurrentOp<
    "unidirectional_sequence_rnn",
    TFL_Options<31, [BoolOption<"time_major">, ActivationOption,
                     AsymmetricOption]>,
    !con((ins AnyTensor:$input), TFL_RNNOperands<"">.operands), "rnn">,
    Kernel<"f32">,
    Features<[
      Since<2, "isHybrid(op)">,
      Since<3, "isHybrid(op) && op.getAsymmetricQuantizeInputs()">]> {
  let summary = "A basic recurrent cell over a sequence";
}

def TFL_BidirectionalSequenceRNNOp : TFL_RecurrentOp<
    "bidirectional_sequence_rnn",
    TFL_Options<70, [BoolOption<"time_major">, ActivationOption,
                     BoolOption<"merge_outputs">, AsymmetricOption]>,
    !con((ins AnyTensor:$input), TFL_RNNOperands<"fw_">.operands,
         TFL_RNNOperands<"bw_">.operands,
         TFL_Optional<"", ["aux_input", "fw_aux_weights",
                           "bw_aux_weights"]>.operands), "bidirectionalRNN">,
    Kernel<"f32">,
    Features<[
      Since<2, "isHybrid(op)">,
      Since<3, "isHybrid(op) && op.getAsymmetricQuantizeInputs()">]> {
  let summary = "Two basic recurrent cells, forward and backward";
  let results = (outs Variadic<AnyTensor>:$outputs);
}

def TFL_SVDFOp : TFL_RecurrentOp<"svdf",
    TFL_Options<6, [PositiveOption<"rank">, ActivationOption,
                    AsymmetricOption]>,
    (ins AnyTensor:$input, AnyTensor:$feature_weights, AnyTensor:$time_weights,
         TFL_TensorOrNone:$bias, AnyTensor:$activation_state), "svdf">,
    Kernel<"f32 qi8=3", micro = "qi8 f32">,
    Features<[
      Since<2, "isHybrid(op)">,
      Since<4, "isHybrid(op) && op.getAsymmetricQuantizeInputs()">]> {
  let summary = "One step of a low-rank filter over the latest inputs";
}

defvar gates = ["input", "forget", "cell", "output"];

class TFL_GateOperands<string prefix, string suffix, list<string> of = gates>
    : TFL_Optional<prefix, !foreach(gate, of, gate # suffix)>;

// The 17 weights and biases of an LSTM cell.
class TFL_LSTMWeights<string prefix> {
  dag operands = !con(
      TFL_GateOperands<prefix # "input_to_", "_weights">.operands,
      TFL_GateOperands<prefix # "recurrent_to_", "_weights">.operands,
      TFL_GateOperands<prefix # "cell_to_", "_weights",
                       ["input", "forget", "output"]>.operands,
      TFL_GateOperands<prefix, "_gate_bias">.operands,
      TFL_Optional<prefix # "projection_", ["weights", "bias"]>.operands);
}
class TFL_LSTMState<string prefix>
    : TFL_Required<prefix, ["output_state", "cell_state"]>;

defvar lstmFields =
    [ActivationOption, FloatOption<"cell_clip">, FloatOption<"proj_clip">];

class TFL_LSTMBase<string mnemonic, TFL_Options options>
    : TFL_RecurrentOp<mnemonic, options,
        !con((ins AnyTensor:$input), TFL_LSTMWeights<"">.operands,
             TFL_LSTMState<"">.operands,
             TFL_GateOperands<"", "_layer_norm_coefficients">.operands),
        "lstm"> {
  // Tensor types that give the scales inside an integer cell.
  let otherAttributes = (ins
      OptionalAttr<TypeAttr>:$input_to_input_intermediate,
      OptionalAttr<TypeAttr>:$input_to_forget_intermediate,
      OptionalAttr<TypeAttr>:$input_to_cell_intermediate,
      OptionalAttr<TypeAttr>:$input_to_output_intermediate,
      OptionalAttr<TypeAttr>:$effective_hidden_scale_intermediate);
}

def LSTMOptions : TFL_Options<14, lstmFields # [
    TFL_Option<"kernel_type", OptionalAttr<TFL_LSTMKernelTypeAttr>,
               "LSTMKernelType">, AsymmetricOption]>;

def TFL_LSTMOp : TFL_LSTMBase<"lstm", LSTMOptions>,
    Kernel<"f32 qu8 qi8=3">,
    Features<[
      Since<3, "isHybrid(op, 2)">,
      Since<4, "isHybrid(op, 2) && op.getAsymmetricQuantizeInputs()">]> {
  let summary = "One step of an LSTM cell";
  // TensorFlow prints a region here. It has no bearing on the result.
  let regions = (region AnyRegion:$internal);
}

def TFL_BasicLSTMOp : TFL_BuiltinOp<"basic_lstm", LSTMOptions,
    (ins AnyTensor:$input, AnyTensor:$previous_activation, AnyTensor:$weights,
         AnyTensor:$bias, AnyTensor:$previous_state), "basicLSTM">,
    Kernel<"f32 qu8 qi8=3">, Features<[Since<2, "true">]> {
  let summary = "One step of an LSTM cell whose kernel_type is BASIC";
  let builtin = "LSTM";
  let results = (outs AnyTensor:$activation, AnyTensor:$state,
                      AnyTensor:$concat_temp, AnyTensor:$activation_temp);
}

def TFL_UnidirectionalSequenceLSTMOp : TFL_LSTMBase<
    "unidirectional_sequence_lstm",
    TFL_Options<71, lstmFields # [BoolOption<"time_major">, AsymmetricOption,
                                  BoolOption<"diagonal_recurrent_tensors">]>>,
    Kernel<"f32 qi8 qi16=5", micro = "f32 qi8 qi16">,
    Features<[
      Since<2, "isHybrid(op, 2)">,
      Since<3, "isHybrid(op, 2) && op.getAsymmetricQuantizeInputs()">,
      Since<4, "op.getDiagonalRecurrentTensors()">]> {
  let summary = "An LSTM cell over a sequence";
}

def TFL_BidirectionalSequenceLSTMOp : TFL_RecurrentOp<
    "bidirectional_sequence_lstm",
    TFL_Options<69, lstmFields # [BoolOption<"merge_outputs">,
                                  BoolOption<"time_major", 1>,
                                  AsymmetricOption]>,
    !con((ins AnyTensor:$input), TFL_LSTMWeights<"fw_">.operands,
         TFL_LSTMWeights<"bw_">.operands, TFL_LSTMState<"fw_">.operands,
         TFL_LSTMState<"bw_">.operands, (ins TFL_TensorOrNone:$aux_input),
         TFL_GateOperands<"fw_aux_input_to_", "_weights">.operands,
         TFL_GateOperands<"bw_aux_input_to_", "_weights">.operands),
    "bidirectionalLSTM">,
    Kernel<"f32">,
    Features<[
      Since<2, "isHybrid(op, 2)">,
      Since<3, "isHybrid(op, 2) && op.getAsymmetricQuantizeInputs()">]> {
  let summary = "Two LSTM cells, forward and backward";
  let results = (outs Variadic<AnyTensor>:$outputs);
}

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLRECURRENTOPS_TD
