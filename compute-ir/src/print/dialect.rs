//! All that differs between CUDA C and OpenCL C.

use crate::operation::Coordinate;
use crate::{AtomicOp, Function, Kernel, Scalar};

/// A language that kernels are printed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// CUDA C, for NVRTC.
    Cuda,
    /// OpenCL C 1.2.
    OpenCl,
    /// OpenCL C 1.2 for a device whose `f32` division and square root are not correctly rounded.
    /// Both are done in `f64`, which has enough bits for the second rounding to be harmless.
    OpenClDividingInF64,
}

pub(super) struct Spelling {
    pub(super) entry: &'static str,
    pub(super) function: &'static str,
    pub(super) global: &'static str,
    pub(super) table: &'static str,
    pub(super) restrict: &'static str,
    pub(super) long_suffix: &'static str,
    pub(super) multiply_high: &'static str,
    /// For 32 and for 64 bits, as is the next.
    pub(super) leading_zeros: [&'static str; 2],
    pub(super) count_ones: [&'static str; 2],
    pub(super) half_conversions: &'static str,
    long: &'static str,
}

const CUDA: Spelling = Spelling {
    entry: "extern \"C\" __global__",
    function: "static __device__ __forceinline__",
    global: "",
    table: "static __device__ const",
    restrict: "__restrict__",
    long_suffix: "ll",
    multiply_high: "__umul64hi",
    leading_zeros: ["__clz", "__clzll"],
    count_ones: ["__popc", "__popcll"],
    half_conversions: "\
static __device__ __forceinline__ float half_to_float(u16 h) { float f; asm(\"cvt.f32.f16 %0, %1;\" : \"=f\"(f) : \"h\"(h)); return f; }
static __device__ __forceinline__ u16 float_to_half(float f) { u16 h; asm(\"cvt.rn.f16.f32 %0, %1;\" : \"=h\"(h) : \"f\"(f)); return h; }",
    long: "long long",
};

const OPENCL: Spelling = Spelling {
    entry: "__kernel",
    function: "static",
    global: "__global ",
    table: "__constant",
    restrict: "restrict",
    long_suffix: "l",
    multiply_high: "mul_hi",
    leading_zeros: ["clz"; 2],
    count_ones: ["popcount"; 2],
    // These two built-ins need no fp16 extension.
    half_conversions: "\
static float half_to_float(u16 h) { return vload_half(0, (const __private half*)&h); }
static u16 float_to_half(float f) { u16 h; vstore_half_rte(f, 0, (__private half*)&h); return h; }",
    long: "long",
};

/// A function's name, and its definition unless the dialect has it built in.
type Callee = (String, Option<String>);

impl Dialect {
    pub(super) fn spelling(self) -> &'static Spelling {
        if self == Self::Cuda { &CUDA } else { &OPENCL }
    }

    pub(super) fn preamble(self, kernel: &Kernel) -> String {
        let mut text = String::new();
        if self != Self::Cuda {
            let contraction = if kernel.fast_math { "ON" } else { "OFF" };
            text += &format!("#pragma OPENCL FP_CONTRACT {contraction}\n");
            let divides_in_f64 = self == Self::OpenClDividingInF64 && kernel.needs_exact_division();
            let extensions = [
                ("fp64", kernel.needs_f64() || divides_in_f64),
                ("int64_base_atomics", kernel.has_wide_atomics),
                ("int64_extended_atomics", kernel.has_wide_atomics),
            ];
            for (extension, _) in extensions.into_iter().filter(|(_, needed)| *needed) {
                text += &format!("#pragma OPENCL EXTENSION cl_khr_{extension} : enable\n");
            }
        }
        for (bits, name) in [(8, "char"), (16, "short"), (32, "int"), (64, self.spelling().long)] {
            text += &format!("typedef unsigned {name} u{bits}; typedef signed {name} i{bits};\n");
        }
        text
    }

    pub(super) fn coordinate(self, coordinate: Coordinate, axis: usize) -> String {
        let (cuda, opencl) = match coordinate {
            Coordinate::Group => ("blockIdx", "get_group_id"),
            Coordinate::GroupCount => ("gridDim", "get_num_groups"),
            Coordinate::GroupSize => ("blockDim", "get_local_size"),
            Coordinate::Thread => ("threadIdx", "get_local_id"),
        };
        self.pick(format!("{cuda}.{}", ["x", "y", "z"][axis]), format!("(u32){opencl}({axis})"))
    }

    pub(super) fn bitcast(self, to: Scalar) -> &'static str {
        match to {
            Scalar::F32 => self.pick("__uint_as_float", "as_float"),
            Scalar::F64 => self.pick("__longlong_as_double", "as_double"),
            Scalar::U32 => self.pick("__float_as_uint", "as_uint"),
            _ => self.pick("(u64)__double_as_longlong", "as_ulong"),
        }
    }

    pub(super) fn function(self, function: Function, scalar: Scalar) -> Callee {
        let name = format!("{function:?}").to_lowercase();
        match (self, function) {
            (Self::Cuda, _) => (if scalar == Scalar::F32 { name + "f" } else { name }, None),
            // OpenCL lets these two return either zero.
            (_, Function::Fmin | Function::Fmax) => {
                let (float, bits) = float_and_bits(scalar);
                let merge = if function == Function::Fmin { "|" } else { "&" };
                let definition = format!(
                    "static {float} {name}_{float}({float} a, {float} b) {{ \
                     return a == b ? as_{float}(as_{bits}(a) {merge} as_{bits}(b)) : {name}(a, b); }}"
                );
                (format!("{name}_{float}"), Some(definition))
            }
            _ => (name, None),
        }
    }

    pub(super) fn atomic(self, op: AtomicOp, scalar: Scalar) -> Callee {
        let (cuda, opencl) = match op {
            AtomicOp::Swap => ("Exch".to_owned(), "xchg".to_owned()),
            AtomicOp::CompareAndSwap => ("CAS".to_owned(), "cmpxchg".to_owned()),
            _ => (format!("{op:?}"), format!("{op:?}").to_lowercase()),
        };
        let prefix = if scalar.bits() == 64 { "atom" } else { "atomic" };
        if self == Self::Cuda || !scalar.is_float() {
            return (self.pick(format!("atomic{cuda}"), format!("{prefix}_{opencl}")), None);
        }
        let (float, bits) = float_and_bits(scalar);
        let definition = format!(
            "static {float} fetch_add_{float}(__global {float}* target, {float} addend) {{\n    \
                 volatile __global {bits}* word = (volatile __global {bits}*)target;\n    \
                 {bits} seen = *word, expected;\n    \
                 do {{\n        \
                     expected = seen;\n        \
                     seen = {prefix}_cmpxchg(word, expected, as_{bits}(as_{float}(expected) + addend));\n    \
                 }} while (seen != expected);\n    \
                 return as_{float}(seen);\n\
             }}"
        );
        (format!("fetch_add_{float}"), Some(definition))
    }

    fn pick<T>(self, cuda: T, opencl: T) -> T {
        if self == Self::Cuda { cuda } else { opencl }
    }
}

fn float_and_bits(scalar: Scalar) -> (&'static str, &'static str) {
    if scalar == Scalar::F64 { ("double", "ulong") } else { ("float", "uint") }
}
