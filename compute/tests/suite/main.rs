//! One suite, run on every device that is found. A test is named `device::module::behaviour`.
//!
//! The tests of an absent backend show as ignored, and fail if `COMPUTE_REQUIRE` names it. The
//! device `nvrtc` is an OpenCL device that also compiles each kernel as CUDA, which needs no GPU.

/// Declares the tests of a module.
macro_rules! tests {
    ($(fn $name:ident($subject:ident: &$ty:ty) $body:block)*) => {
        $(fn $name($subject: &$ty) -> crate::Outcome {
            $body;
            Ok(())
        })*

        pub const TESTS: &[crate::Test<crate::Target>] = &[$((stringify!($name), |target| $name(target))),*];
    };
}

mod aggregates;
mod atomics;
mod buffers;
mod control_flow;
mod faults;
mod floats;
mod functions;
mod integers;
mod large;
mod launches;
mod limited;
mod math;
mod memory;
mod mixed;
mod processes;
mod proxy;
mod reference;
mod shadow;
mod target;
mod wrappers;

use std::process::ExitCode;

use compute::DeviceKind;
use libtest_mimic::{Arguments, Trial};
use target::Target;

type Outcome = Result<(), Box<dyn std::error::Error>>;
type Test<Subject> = (&'static str, fn(&Subject) -> Outcome);

/// Which devices a module's tests have a meaning on.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Every,
    /// Those that a process can find by name.
    Named,
    /// Those that compile their kernels.
    Compiling,
    /// Every one, but the tests take gigabytes, and are ignored unless it is a GPU.
    Large,
}

const MODULES: &[(&str, Scope, &[Test<Target>])] = &[
    ("aggregates", Scope::Every, aggregates::TESTS),
    ("atomics", Scope::Every, atomics::TESTS),
    ("buffers", Scope::Every, buffers::TESTS),
    ("control_flow", Scope::Every, control_flow::TESTS),
    ("faults", Scope::Every, faults::TESTS),
    ("floats", Scope::Every, floats::TESTS),
    ("functions", Scope::Every, functions::TESTS),
    ("integers", Scope::Every, integers::TESTS),
    ("large", Scope::Large, large::TESTS),
    ("launches", Scope::Every, launches::TESTS),
    ("limited", Scope::Compiling, limited::TESTS),
    ("math", Scope::Every, math::TESTS),
    ("memory", Scope::Every, memory::TESTS),
    ("mixed", Scope::Every, mixed::TESTS),
    ("processes", Scope::Named, processes::TESTS),
];

fn main() -> ExitCode {
    if let Some(status) = processes::act_as_child() {
        return status;
    }
    let mut trials = wrappers::trials();
    for (name, target) in Target::all() {
        for &(module, scope, tests) in MODULES {
            if scope == Scope::Named && name == "nvrtc" || scope == Scope::Compiling && name == "cpu" {
                continue;
            }
            for &(behaviour, test) in tests {
                let too_large = scope == Scope::Large
                    && target.as_ref().is_ok_and(|target| target.kind() != DeviceKind::Gpu);
                let trial = trial(format!("{name}::{module}::{behaviour}"), target.clone(), test);
                trials.push(if too_large { trial.with_ignored_flag(true) } else { trial });
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial<Subject: Send + 'static>(
    name: String,
    subject: Result<Subject, target::Absent>,
    test: fn(&Subject) -> Outcome,
) -> Trial {
    let is_ignored = subject.as_ref().is_err_and(|absent| !absent.is_required);
    Trial::test(name, move || Ok(test(&subject.map_err(|absent| absent.reason)?)?))
        .with_ignored_flag(is_ignored)
}
