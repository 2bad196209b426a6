//===- Mutations.h - Damage that leaves a file well formed ------*- C++ -*-===//
//
// Most random edits break a file's syntax, and so test only its first check.
// These make a file that still parses, but lies.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_FUZZ_MUTATIONS_H
#define TOSA_OPT_FUZZ_MUTATIONS_H

#include <random>
#include <string>

namespace mlir::tosa_opt::fuzz {

using Random = std::mt19937;

/// Changes `bytes`, and returns whether it found something to change.
using Mutation = bool (*)(std::string &bytes, Random &random);

/// Overwrites one field of a flatbuffer, in place.
bool mutateFields(std::string &bytes, Random &random);

/// Replaces one number, type or name in a text, or all that are the same.
bool mutateTokens(std::string &bytes, Random &random);

} // namespace mlir::tosa_opt::fuzz

#endif // TOSA_OPT_FUZZ_MUTATIONS_H
