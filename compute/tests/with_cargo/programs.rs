//! `compute-info` and the `edges` example, on a machine with no driver.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

use image::{DynamicImage, Rgb, RgbImage};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The exit status, and all that was printed.
fn without_drivers(command: &mut Command) -> Outcome<(Option<i32>, String)> {
    let absent = [("COMPUTE_CUDA_LIBRARY", "no-such-cuda"), ("COMPUTE_OPENCL_LIBRARY", "no-such-opencl")];
    let output = command.envs(absent).env_remove("COMPUTE_DEVICE").output()?;
    Ok((output.status.code(), String::from_utf8([output.stdout, output.stderr].concat())?))
}

fn edges(folder: &Path, image: &str) -> Outcome<(Option<i32>, String)> {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let arguments =
        ["run", "--quiet", "--offline", "--example=edges", "--manifest-path", manifest, "--", image];
    without_drivers(Command::new(env!("CARGO")).args(arguments).current_dir(folder))
}

#[test]
fn compute_info_says_what_each_absent_backend_needs() -> Outcome {
    let (status, text) = without_drivers(&mut Command::new(env!("CARGO_BIN_EXE_compute-info")))?;
    assert_eq!(status, Some(0), "{text}");
    let mut expected = vec![
        "cpu: ",
        "test kernel     passed",
        "cuda: no device",
        "opencl: no device",
        "Device::best() is cpu",
    ];
    if cfg!(all(feature = "cuda", feature = "opencl", not(target_os = "macos"))) {
        expected.extend(["no-such-cuda", "no-such-opencl", "install"]);
    }
    assert!(expected.iter().all(|part| text.contains(part)), "{text}");
    Ok(())
}

#[test]
fn edges_finds_a_step_in_each_kind_of_image() -> Outcome {
    let folder = tempfile::tempdir()?;
    let step = DynamicImage::from(RgbImage::from_fn(40, 21, |x, _| Rgb([if x < 20 { 20 } else { 230 }; 3])));
    let forms = [
        ("rgb.png", step.clone()),
        ("grey 16.png", step.to_luma16().into()),
        ("alpha.png", step.to_rgba8().into()),
        ("photo.jpg", step),
    ];
    for (name, image) in forms {
        image.save(folder.path().join(name))?;
        let (status, text) = edges(folder.path(), name)?;
        assert!(status == Some(0) && text.contains("cpu") && text.contains("identical"), "{name}: {text}");
        let found = image::open(folder.path().join("edges.png"))?.into_luma8();
        let lit: Vec<u32> =
            found.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 0).map(|(x, _, _)| x).collect();
        assert!(
            found.dimensions() == (40, 21) && lit.len() == 21 && lit.iter().all(|x| matches!(x, 19 | 20)),
            "{name}: {lit:?}"
        );
    }
    Ok(())
}

#[test]
fn edges_names_a_file_that_it_cannot_read() -> Outcome {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("notes.png"), "not a picture")?;
    for name in ["notes.png", "absent.jpg"] {
        let (status, text) = edges(folder.path(), name)?;
        assert!(status == Some(1) && text.contains(&format!("cannot read {name}")), "{text}");
    }
    assert!(!folder.path().join("edges.png").exists());
    Ok(())
}
