//===- FloatLibrary.cpp - Functions that C libraries may lack -------------===//

#include "Runner/FloatLibrary.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace mlir::tosa_opt {

using Builder = llvm::IRBuilder<>;
/// From the bits of one float to those of another. A narrow float's are the low
/// ones of an i32.
using Conversion = llvm::Value *(*)(Builder &, llvm::Value *);

static llvm::Value *asFloat(Builder &b, llvm::Value *bits) {
  return b.CreateBitCast(bits, b.getFloatTy());
}

static llvm::Value *asBits(Builder &b, llvm::Value *x) {
  return b.CreateBitCast(x, b.getInt32Ty());
}

/// Drops the last `count` bits. Ties go to even.
static llvm::Value *roundOff(Builder &b, llvm::Value *bits, unsigned count) {
  llvm::Value *isOdd = b.CreateAnd(b.CreateLShr(bits, count), 1);
  bits = b.CreateAdd(bits, b.getInt32((1 << (count - 1)) - 1));
  return b.CreateLShr(b.CreateAdd(bits, isOdd), count);
}

static llvm::Value *roundToBFloat(Builder &b, llvm::Value *bits) {
  // A NaN is made quiet, so that it keeps a bit.
  llvm::Value *x = asFloat(b, bits);
  llvm::Value *quiet = b.CreateLShr(b.CreateOr(bits, 1 << 22), 16);
  return b.CreateSelect(b.CreateFCmpUNO(x, x), quiet, roundOff(b, bits, 16));
}

/// The biases of the exponents of f32 and f16 differ by this.
static constexpr int kBiasGap = 112;

static llvm::Value *widenHalf(Builder &b, llvm::Value *half) {
  llvm::Value *magnitude = b.CreateShl(b.CreateAnd(half, 0x7FFF), 13);
  llvm::Value *finite = b.CreateFMul(
      asFloat(b, magnitude), asFloat(b, b.getInt32((127 + kBiasGap) << 23)));
  llvm::Value *isFinite = b.CreateICmpULT(magnitude, b.getInt32(0x7C00 << 13));
  magnitude = b.CreateSelect(isFinite, asBits(b, finite),
                             b.CreateOr(magnitude, 0x7F800000));
  return b.CreateOr(magnitude, b.CreateShl(b.CreateAnd(half, 0x8000), 16));
}

static llvm::Value *roundToHalf(Builder &b, llvm::Value *bits) {
  llvm::Value *magnitude = b.CreateAnd(bits, 0x7FFFFFFF);
  // The last bit of 0.5 is worth the least f16, so the sum rounds as f16 does.
  llvm::Value *oneHalf = b.getInt32(126 << 23);
  llvm::Value *half = b.CreateSub(
      asBits(b, b.CreateFAdd(asFloat(b, magnitude), asFloat(b, oneHalf))),
      oneHalf);
  auto useFrom = [&](int least, llvm::Value *value) {
    half = b.CreateSelect(b.CreateICmpUGE(magnitude, b.getInt32(least)), value,
                          half);
  };
  useFrom((kBiasGap + 1) << 23,
          roundOff(b, b.CreateSub(magnitude, b.getInt32(kBiasGap << 23)), 13));
  useFrom((kBiasGap + 31) << 23, b.getInt32(0x7C00));
  useFrom(0x7F800001, b.getInt32(0x7E00));
  return b.CreateOr(half, b.CreateAnd(b.CreateLShr(bits, 16), 0x8000));
}

/// An inexact f32 is made odd on the way, so that it cannot look like a tie.
static llvm::Value *roundDoubleToHalf(Builder &b, llvm::Value *bits) {
  llvm::Value *x = b.CreateBitCast(bits, b.getDoubleTy());
  llvm::Value *near = b.CreateFPTrunc(x, b.getFloatTy());
  llvm::Value *back = b.CreateFPExt(near, b.getDoubleTy());
  llvm::Value *isAbove =
      b.CreateICmpUGT(b.CreateBitCast(back, b.getInt64Ty()), bits);
  llvm::Value *odd = b.CreateOr(
      b.CreateSub(asBits(b, near), b.CreateZExt(isAbove, b.getInt32Ty())), 1);
  return roundToHalf(
      b, b.CreateSelect(b.CreateFCmpONE(back, x), odd, asBits(b, near)));
}

static void define(llvm::Module &module, llvm::StringRef name, llvm::Type *from,
                   llvm::Type *to, Conversion convert) {
  Builder b(module.getContext());
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(to, from, /*isVarArg=*/false),
      llvm::Function::WeakAnyLinkage, name, module);
  b.SetInsertPoint(llvm::BasicBlock::Create(b.getContext(), "", function));
  unsigned width = from->getScalarSizeInBits();
  llvm::Value *bits =
      b.CreateZExt(b.CreateBitCast(function->getArg(0), b.getIntNTy(width)),
                   b.getIntNTy(std::max(width, 32u)));
  b.CreateRet(b.CreateBitCast(
      b.CreateTrunc(convert(b, bits), b.getIntNTy(to->getScalarSizeInBits())),
      to));
}

static bool computes(llvm::Module &module, llvm::Type *type) {
  return llvm::any_of(module, [&](llvm::Function &function) {
    return llvm::any_of(llvm::instructions(function),
                        [&](const llvm::Instruction &instruction) {
                          return instruction.getType()->getScalarType() == type;
                        });
  });
}

/// In the default rounding mode, which all generated code assumes, `rint` is
/// the same.
static void avoidRoundEven(llvm::Module &module) {
  for (llvm::Function &function : module)
    if (function.getIntrinsicID() == llvm::Intrinsic::roundeven)
      function.replaceAllUsesWith(llvm::Intrinsic::getOrInsertDeclaration(
          &module, llvm::Intrinsic::rint, function.getReturnType()));
}

void supplyFloatFunctions(llvm::Module &module) {
  Builder b(module.getContext());
  const llvm::Triple &triple = module.getTargetTriple();
  if (triple.isArch32Bit() || triple.isRISCV())
    avoidRoundEven(module);
  llvm::Type *f16 = b.getHalfTy(), *f32 = b.getFloatTy(), *i32 = b.getInt32Ty();
  if (computes(module, b.getBFloatTy()) && !triple.isWasm())
    define(module, "__truncsfbf2", f32, b.getBFloatTy(), roundToBFloat);
  if (!computes(module, f16))
    return;
  if (triple.isRISCV()) {
    define(module, "__extendhfsf2", f16, f32, widenHalf);
    define(module, "__truncsfhf2", f32, f16, roundToHalf);
    define(module, "__truncdfhf2", b.getDoubleTy(), f16, roundDoubleToHalf);
  } else if (triple.isARM() || triple.isThumb()) {
    // These pass floats in general registers, whatever the ABI.
    define(module, "__aeabi_h2f", i32, i32, widenHalf);
    define(module, "__aeabi_f2h", i32, i32, roundToHalf);
    define(module, "__aeabi_d2h", b.getInt64Ty(), i32, roundDoubleToHalf);
  }
}

} // namespace mlir::tosa_opt
