//! A picture to work on when the user names none: three balls on a chequered floor.

use compute::Result;
use compute::prelude::*;

pub const SHAPE: [usize; 2] = [1080, 1920];

type Vector = [f32; 3];

/// The centre, the radius and the colour of each.
const BALLS: [(Vector, f32, Vector); 3] = [
    ([-2.3, -0.2, 6.5], 1.0, [0.9, 0.25, 0.2]),
    ([0.3, 0.3, 8.0], 1.5, [0.95, 0.8, 0.3]),
    ([2.2, -0.5, 5.5], 0.7, [0.2, 0.45, 0.9]),
];
const FLOOR: f32 = -1.2;
const TO_THE_SUN: Vector = [-0.48, 0.64, -0.6];

#[kernel]
fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[kernel]
fn add_scaled(a: Vector, scale: f32, b: Vector) -> Vector {
    [a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]]
}

#[kernel]
fn render(at: Item<2>, pixel: &mut [u8; 3]) {
    let ([y, x], [height, width]) = (at.position(), at.shape());
    let ray = [(x as f32 - width as f32 / 2.0) / height as f32, 0.4 - y as f32 / height as f32, 1.0];
    let (mut colour, mut nearest) = ([0.7, 0.82, 0.95], f32::INFINITY);
    if ray[1] < 0.0 {
        nearest = FLOOR / ray[1];
        let is_dark = ((nearest * ray[0]).floor() as i32 + nearest.floor() as i32) % 2 == 0;
        let contrast = if is_dark { -0.35 } else { 0.15 } / (1.0 + 0.01 * nearest * nearest);
        colour = add_scaled(colour, contrast, [1.0; 3]);
    }
    for (centre, radius, paint) in BALLS {
        let (along, length) = (dot(ray, centre), dot(ray, ray));
        let distance =
            (along - (along * along - length * (dot(centre, centre) - radius * radius)).sqrt()) / length;
        if distance < nearest {
            let light = -dot(add_scaled(centre, -distance, ray), TO_THE_SUN) / radius;
            (colour, nearest) = (add_scaled([0.0; 3], 0.2 + 0.8 * light.max(0.0), paint), distance);
        }
    }
    for (byte, channel) in pixel.iter_mut().zip(colour) {
        *byte = (255.0 * channel) as u8;
    }
}

/// The picture's RGB bytes.
pub fn draw() -> Result<Vec<u8>> {
    let mut rgb = Buffer::<u8>::zeros(&Device::cpu(), 3 * SHAPE[0] * SHAPE[1])?;
    render::launch_over(SHAPE, &mut rgb)?;
    Ok(rgb.into_vec()?)
}
