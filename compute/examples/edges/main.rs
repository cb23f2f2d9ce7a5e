//! Blurs a photograph and finds its edges, on every device that is present.
//!
//! `cargo run --release --example edges [-- IMAGE]` reads a PNG or a JPEG, or draws a picture of
//! its own, and writes `edges.png`.
#![forbid(unsafe_code)]

mod kernels;
mod scene;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use compute::prelude::*;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageReader, ImageResult, Rgba, RgbaImage};

const OUTPUT: &str = "edges.png";
const USAGE: &str = "usage: edges [IMAGE]

Finds the edges of a PNG or JPEG on every device, and writes them to edges.png.";

struct Picture {
    rgb: Vec<u8>,
    /// Rows, then columns.
    shape: [usize; 2],
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match &arguments[..] {
        [] => scene::draw().map_err(Into::into).and_then(|rgb| run(&Picture { rgb, shape: scene::SHAPE })),
        [flag] if flag == "--help" || flag == "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        [path] => read(Path::new(path))
            .map_err(|error| format!("cannot read {}: {error}", path.display()).into())
            .and_then(|picture| run(&picture)),
        _ => Err(USAGE.into()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("edges: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The picture as a viewer shows it: upright, and on white where it is transparent.
fn read(path: &Path) -> ImageResult<Picture> {
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    if image.has_alpha() {
        let mut backdrop = RgbaImage::from_pixel(image.width(), image.height(), Rgba([255; 4]));
        image::imageops::overlay(&mut backdrop, &image, 0, 0);
        image = backdrop.into();
    }
    Ok(Picture {
        shape: [image.height() as usize, image.width() as usize],
        rgb: image.into_rgb8().into_raw(),
    })
}

fn run(picture: &Picture) -> Result<(), Box<dyn Error>> {
    let [height, width] = picture.shape;
    let (reference, _) = measure(&Device::cpu(), picture)?;
    image::save_buffer(OUTPUT, &reference, width as u32, height as u32, ExtendedColorType::L8)
        .map_err(|error| format!("cannot write {OUTPUT}: {error}"))?;

    let devices = Device::all();
    let name_width = devices.iter().map(|device| device.name().chars().count()).max().unwrap_or(0);
    println!("{width} x {height} pixels; each time is a median, and includes both transfers\n");
    println!("{:name_width$}  {:9}  {:>10}  agreement with the CPU", "device", "backend", "time");
    let mut all_agree = true;
    for device in devices {
        let (result, agrees) = match measure(&device, picture) {
            Ok((edges, time)) => {
                let differing = edges.iter().zip(&reference).filter(|(ours, theirs)| ours != theirs).count();
                let agreement = if differing == 0 {
                    "identical".to_owned()
                } else {
                    format!("{differing} pixels differ")
                };
                (format!("{:7.2} ms  {agreement}", time.as_secs_f64() * 1e3), differing == 0)
            }
            Err(error) => (format!("{:>10}  {error}", "failed"), false),
        };
        println!("{:name_width$}  {device:9}  {result}", device.name());
        all_agree &= agrees;
    }
    println!("\nwrote {OUTPUT}");
    if all_agree { Ok(()) } else { Err("a device failed, or did not agree with the CPU".into()) }
}

/// The first run compiles the kernels, which the median leaves out.
fn measure(device: &Device, picture: &Picture) -> compute::Result<(Vec<u8>, Duration)> {
    let (mut edges, mut times) = (Vec::new(), [Duration::ZERO; 5]);
    for time in &mut times {
        let start = Instant::now();
        edges = kernels::find_edges(device, &picture.rgb, picture.shape)?;
        *time = start.elapsed();
    }
    times.sort();
    Ok((edges, times[times.len() / 2]))
}
