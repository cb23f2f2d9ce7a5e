//! An edge detector: brightness, a Gaussian blur, Sobel's gradient, and thinning to its ridges.
//!
//! It uses only operations that are correctly rounded, so every device gives the same bytes.

use compute::Result;
use compute::prelude::*;

/// Binomial weights, which are close to a Gaussian with a deviation of 1.4 pixels.
const BLUR: [f32; 9] = [1.0, 8.0, 28.0, 56.0, 70.0, 56.0, 28.0, 8.0, 1.0];
const RADIUS: usize = BLUR.len() / 2;
/// Slopes in brightness levels a pixel. Edges fade in from the first to the second.
const FAINT: f32 = 2.0;
const STRONG: f32 = 12.0;

#[kernel]
fn brightness(grey: &mut f32, pixel: &[u8; 3]) {
    let [red, green, blue] = *pixel;
    *grey = 0.2126 * red as f32 + 0.7152 * green as f32 + 0.0722 * blue as f32;
}

/// The position `step - radius` away from `centre`, held inside the image.
#[kernel]
fn beside(centre: usize, step: usize, radius: usize, extent: usize) -> usize {
    (centre + step).saturating_sub(radius).min(extent - 1)
}

#[kernel]
fn blur<const AXIS: usize>(at: Item<2>, blurred: &mut f32, image: View<f32, 2>) {
    let mut sum = 0.0;
    for (step, weight) in BLUR.iter().enumerate() {
        let mut position = at.position();
        position[AXIS] = beside(position[AXIS], step, RADIUS, image.shape()[AXIS]);
        sum += weight * image[position];
    }
    *blurred = sum / 256.0;
}

#[derive(Clone, Copy, Element)]
#[repr(C)]
struct Gradient {
    across: f32,
    down: f32,
}

/// The element in `row` and `column` of the three by three around an item.
#[kernel]
fn near<T: Element>(at: Item<2>, image: View<T, 2>, row: usize, column: usize) -> T {
    let ([y, x], [height, width]) = (at.position(), image.shape());
    image[[beside(y, row, 1, height), beside(x, column, 1, width)]]
}

#[kernel]
fn sobel(at: Item<2>, gradient: &mut Gradient, image: View<f32, 2>) {
    let (mut across, mut down) = (0.0, 0.0);
    for (step, weight) in [0.125, 0.25, 0.125].iter().enumerate() {
        across += weight * (near(at, image, step, 2) - near(at, image, step, 0));
        down += weight * (near(at, image, 2, step) - near(at, image, 0, step));
    }
    *gradient = Gradient { across, down };
}

#[kernel]
fn steepness(Gradient { across, down }: Gradient) -> f32 {
    (across * across + down * down).sqrt()
}

/// Keeps a pixel only if neither neighbour along its gradient is steeper.
#[kernel]
fn thin(at: Item<2>, edge: &mut u8, gradients: View<Gradient, 2>) {
    const TAN_22_5_DEGREES: f32 = 0.414_213_57;
    let own = gradients[at.position()];
    let (across, down) = (own.across.abs(), own.down.abs());
    let (row, column) = if down < TAN_22_5_DEGREES * across {
        (1, 0)
    } else if across < TAN_22_5_DEGREES * down {
        (0, 1)
    } else if (own.across > 0.0) == (own.down > 0.0) {
        (0, 0)
    } else {
        (0, 2)
    };
    let slope = steepness(own);
    let is_ridge = slope > steepness(near(at, gradients, row, column))
        && slope >= steepness(near(at, gradients, 2 - row, 2 - column));
    *edge = if is_ridge { ((slope - FAINT) / (STRONG - FAINT) * 255.0) as u8 } else { 0 };
}

/// One byte for each pixel of an RGB image with `shape` rows and columns: 0 where there is no edge.
pub fn find_edges(device: &Device, rgb: &[u8], shape: [usize; 2]) -> Result<Vec<u8>> {
    let len = shape[0] * shape[1];
    let (mut grey, mut smeared) = (Buffer::zeros(device, len)?, Buffer::zeros(device, len)?);
    let (mut gradients, mut edges) = (Buffer::zeros(device, len)?, Buffer::zeros(device, len)?);

    brightness::launch(&mut grey, &Buffer::from_slice(device, rgb)?)?;
    blur::launch_over::<1>(shape, &mut smeared, &grey.view(shape)?)?;
    blur::launch_over::<0>(shape, &mut grey, &smeared.view(shape)?)?;
    sobel::launch_over(shape, &mut gradients, &grey.view(shape)?)?;
    thin::launch_over(shape, &mut edges, &gradients.view(shape)?)?;
    Ok(edges.into_vec()?)
}
