//! Lists the devices, runs a kernel on each, and says what an absent backend needs.
#![forbid(unsafe_code)]

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use compute::prelude::*;

const USAGE: &str = "usage: compute-info

Lists the devices and runs a kernel on each. The exit status is 1 if one fails.";

#[kernel]
fn mix(at: Item, value: &mut u32, seed: u32) {
    *value = (at.index() as u32 ^ seed).wrapping_mul(0x9e37_79b9).rotate_left(13);
}

fn main() -> ExitCode {
    if let Some(argument) = std::env::args_os().nth(1) {
        eprintln!("{USAGE}");
        return ExitCode::from(if argument == "--help" || argument == "-h" { 0 } else { 2 });
    }
    match report(&mut io::stdout()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) | Err(_) => ExitCode::FAILURE,
    }
}

/// Gives whether every device works.
fn report(out: &mut impl Write) -> io::Result<bool> {
    let (mut all_work, mut absent) = (true, Vec::new());
    for backend in Device::BACKENDS {
        match Device::of_backend(backend) {
            Ok(devices) => {
                devices.iter().try_for_each(|device| describe(out, device).map(|works| all_work &= works))?
            }
            Err(error) => absent.push((backend, error)),
        }
    }
    for (backend, error) in absent {
        writeln!(out, "{backend}: no device\n  {}\n", error.to_string().replace('\n', "\n  "))?;
    }
    let best = Device::best();
    match &best {
        Ok(device) => writeln!(out, "Device::best() is {device}")?,
        Err(error) => writeln!(out, "Device::best() fails: {error}")?,
    }
    Ok(all_work && best.is_ok())
}

fn describe(out: &mut impl Write, device: &Device) -> io::Result<bool> {
    let (limits, yes_or_no) = (device.limits(), |has| if has { "yes" } else { "no" });
    writeln!(out, "{device}: {}", device.name())?;
    writeln!(out, "  kind            {}, {} compute units", device.kind(), device.compute_units())?;
    writeln!(
        out,
        "  memory          {:#}, at most {:#} in one buffer",
        device.memory(),
        limits.max_allocation
    )?;
    writeln!(out, "  f64             {}", yes_or_no(limits.f64))?;
    writeln!(out, "  64-bit atomics  {}", yes_or_no(limits.atomics_64))?;
    if let Some(uuid) = device.uuid() {
        writeln!(out, "  UUID            {uuid}")?;
    }
    let outcome = try_a_kernel(device);
    match &outcome {
        Ok(time) => writeln!(out, "  test kernel     passed in {time:.0?}, start-up included\n")?,
        Err(error) => writeln!(out, "  test kernel     FAILED: {error}\n")?,
    }
    Ok(outcome.is_ok())
}

fn try_a_kernel(device: &Device) -> Result<Duration, Box<dyn std::error::Error>> {
    const ITEMS: usize = 1001;
    let start = Instant::now();
    let mut values = Buffer::zeros(device, ITEMS)?;
    mix::launch(&mut values, 7)?;
    for (at, found) in Item::all([ITEMS]).zip(values.into_vec()?) {
        let mut expected = 0;
        mix(at, &mut expected, 7);
        if found != expected {
            return Err(format!("item {} gave {found}, not {expected}", at.index()).into());
        }
    }
    Ok(start.elapsed())
}
