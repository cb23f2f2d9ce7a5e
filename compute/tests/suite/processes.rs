//! What only a fresh process shows: first use, the disk cache, and exit.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::LazyLock;

use compute::prelude::*;

const ROLE: &str = "COMPUTE_SUITE_CHILD";

#[kernel]
fn churn(value: &mut u32, rounds: u32) {
    for round in 0..rounds {
        *value = value.rotate_left(5) ^ round;
    }
}

/// The environment as it was at the start. Some OpenCL loaders cut their variables short in place.
static ENVIRONMENT: LazyLock<Vec<(OsString, OsString)>> = LazyLock::new(|| std::env::vars_os().collect());

/// Plays a part, if this process was started to. It comes before any driver is loaded.
pub fn act_as_child() -> Option<ExitCode> {
    LazyLock::force(&ENVIRONMENT);
    let outcome = play(&std::env::var(ROLE).ok()?);
    println!("{}", outcome.unwrap_or_else(|error| error.to_string()));
    Some(ExitCode::SUCCESS)
}

fn play(role: &str) -> compute::Result<String> {
    if role == "list" {
        let lists = [(); 16]
            .map(|()| std::thread::spawn(Device::all))
            .map(|thread| thread.join().expect("listing does not panic"));
        assert!(lists.iter().all(|list| *list == lists[0]), "{lists:?}");
        return Ok(format!("{:?}", lists[0]));
    }
    let device = Device::best()?;
    let mut values = Buffer::zeros(&device, 100_000)?;
    churn::launch(&mut values, 3)?;
    if role == "exit" {
        churn::launch(&mut values.slice_mut(1..)?, 200)?;
        println!("queued");
        std::process::exit(0);
    }
    Ok(format!(
        "{device} gave {:?} and compiled {}",
        values.slice(..1)?.to_vec()?,
        device.kernel_statistics().compiled.min(1)
    ))
}

fn start(role: &str, device: &str, cache: &Path, pocl_cache: &Path) -> std::io::Result<Child> {
    let variables = [("COMPUTE_CACHE_DIR", cache), ("POCL_CACHE_DIR", pocl_cache)];
    Command::new(std::env::current_exe()?)
        .envs(ENVIRONMENT.iter().cloned())
        .env(ROLE, role)
        .env("COMPUTE_DEVICE", device)
        .envs(variables)
        .stdout(Stdio::piped())
        .spawn()
}

fn output_of(child: Child) -> Result<String, Box<dyn std::error::Error>> {
    let output = child.wait_with_output()?;
    assert!(output.status.success(), "{output:?}");
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

tests! {
    fn processes_share_the_cache_and_mend_it(device: &Device) {
        let folder = tempfile::tempdir()?;
        let (name, cache) = (device.to_string(), folder.path().join("a cache"));
        let run = |number: usize| start("run", &name, &cache, &folder.path().join(number.to_string()));
        let report = |compiled: bool| format!("{name} gave [34] and compiled {}", u8::from(compiled && name != "cpu"));

        for child in (0..4).map(run).collect::<Result<Vec<_>, _>>()? {
            let output = output_of(child)?;
            assert!([report(true), report(false)].contains(&output), "{output}");
        }
        assert_eq!(output_of(run(4)?)?, report(false));
        for entry in fs::read_dir(&cache).into_iter().flatten() {
            let path = entry?.path();
            fs::write(&path, &fs::read(&path)?[..100])?;
        }
        assert_eq!(output_of(run(0)?)?, report(true));
    }

    fn exiting_with_queued_work_is_clean(device: &Device) {
        for _ in 0..2 {
            let folder = tempfile::tempdir()?;
            assert_eq!(output_of(start("exit", &device.to_string(), "".as_ref(), folder.path())?)?, "queued");
        }
    }

    fn threads_that_list_at_once_all_find_the_device(device: &Device) {
        let folder = tempfile::tempdir()?;
        let list = output_of(start("list", "", folder.path(), folder.path())?)?;
        assert!(list.contains(&format!("{device:?}")), "{list}");
    }

    fn a_device_is_chosen_by_name_or_predicate(device: &Device) {
        assert_eq!(device.to_string().to_uppercase().parse::<Device>()?, *device);
        assert!(device.name().parse::<Device>()?.name().contains(device.name()));
        assert_eq!(Device::find(|other| other == device)?, *device);
        assert!(device.compute_units() > 0 && device.limits().max_allocation <= device.memory());

        let (folder, missing) = (tempfile::tempdir()?, format!("{}:99", device.backend_name()));
        let message = output_of(start("run", &missing, folder.path(), folder.path())?)?;
        assert!(message.contains(&format!("COMPUTE_DEVICE={missing:?}")) && message.contains(device.name()), "{message}");
    }
}
