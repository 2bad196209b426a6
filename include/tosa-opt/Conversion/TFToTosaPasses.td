//===- TFToTosaPasses.td - From TF and TFL to TOSA ---------*- tablegen -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTOSAPASSES_TD
#define TOSA_OPT_CONVERSION_TFTOTOSAPASSES_TD

include "tosa-opt/Conversion/PassBase.td"

def TranslateTFPass : LegalizingPass<"tf-translate"> {
  let summary = "Replace resolved TF ops by TFL ops, on the way to TOSA";
  let description = [{
    Folds constants as it goes, and fuses biases, batch norms and activations
    into their layers. An op that it cannot translate stays, for `tosa-legalize`
    to convert or to report. With `allow-unconverted`, so does an op whose TFL
    ops `tosa-legalize` would leave with these options.
  }];
  let constructor = "std::make_unique<TranslateTFPass>()";
}

def LegalizePass : LegalizingPass<"tosa-legalize"> {
  let summary = "Convert prepared TFL to TOSA, and report all that is left";
  let description = [{
    Also converts the few TF ops that have no TFL op, such as `tf.Erf`. On a
    module, it turns variables and the states of recurrent ops into TOSA's
    variables. The result is valid TOSA 1.0 after `tosa-clean-up`.
  }];
  let constructor = "std::make_unique<LegalizePass>()";
}

def LegalizeTFAndTFLPass : LegalizingPass<"tosa-legalize-tf-tfl"> {
  let summary = "Convert the TF and TFL ops that TOSA can express, and leave "
                "the rest";
  let description = [{
    Does the work of `tfl-to-tosa-pipeline` in one pass, which can also run on a
    single function. `allow-unconverted` is on by default.
  }];
  let constructor = "::mlir::tosa_opt::createLegalizeTFAndTFLPass()";
}

def LegalizeTFPass : LegalizingPass<"tosa-legalize-tf"> {
  let summary = "Convert the TF ops that TOSA can express, and leave the rest";
  let description = "`allow-unconverted` is on by default.";
  let constructor = "internal::createWithOptions<LegalizeTFPass>({})";
}

def FuseBiasTFPass : LegalizingPass<"tosa-fuse-bias-tf"> {
  let summary = "Convert each tf.Conv2D and the tf.BiasAdd after it to one "
                "tosa.conv2d";
  let description = "`allow-unconverted` is on by default.";
  let constructor = "internal::createWithOptions<FuseBiasTFPass>({})";
}

#endif // TOSA_OPT_CONVERSION_TFTOTOSAPASSES_TD
