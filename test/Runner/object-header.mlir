// RUN: rm -rf %t && mkdir %t
// RUN: tosa-run %s --emit-object=%t/2-net.o
// DEFINE: %{check} = -pedantic -Wall -Wextra -Werror -UNDEBUG -I%t %S/Inputs/constants.c -x none %t/2-net.o -o %t/program
// RUN: clang -std=c99 %{check} && %t/program
// RUN: clang++ -std=c++11 -x c++ %{check} && %t/program

!image = tensor<1x2x3xi8>
func.func @main(
    %image: !image {tosa_opt.name = "a \"b\"\\\0A*/", tf_saved_model.index_path = ["image"],
                    tosa_opt.element_type = ui8, tosa_opt.scales = array<f32: 0.0078431377>,
                    tosa_opt.zero_points = array<i64: 130>},
    %count: tensor<i32> {tosa_opt.element_type = i64},
    %wave: tensor<5x2xf32> {tosa_opt.element_type = complex<f32>})
    -> (!image {tosa_opt.name = "copy", tosa_opt.scales = array<f32: 1.0, 0.25>,
                tosa_opt.zero_points = array<i64: -128, 0>, tosa_opt.quantized_dimension = 1 : i32}) {
  return %image : !image
}
