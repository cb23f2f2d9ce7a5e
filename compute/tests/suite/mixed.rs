//! Any order of writes, launches, copies and reads gives what the same on `Vec`s gives, wherever
//! a small buffer's bytes happen to be.

use std::sync::Arc;

use compute::prelude::*;

use crate::Target;
use crate::reference::random;
use crate::shadow::Shadow;

#[kernel]
fn stream(y: &mut u32, x: &u32) {
    *y = y.rotate_left(3) + x;
}

#[kernel]
fn reverse(at: Item, y: &mut u32, x: &u32, all: &[u32]) {
    *y ^= all[at.count() - 1 - at.index()] + x;
}

/// With many buffers, the device runs out of mirrors.
fn follows_the_model(device: &Device, buffers: usize, seed: usize) -> crate::Outcome {
    const LEN: usize = 77;
    let mut all = (0..buffers)
        .map(|_| Ok((Buffer::zeros(device, LEN)?, vec![0u32; LEN])))
        .collect::<compute::Result<Vec<_>>>()?;
    for (step, bits) in random().skip(seed).take(2000).enumerate() {
        let [action, first, second, cut] = [0, 1, 2, 3].map(|field| (bits >> (16 * field)) as u16 as usize);
        let Ok([(y, y_model), (x, x_model)]) = all.get_disjoint_mut([first % buffers, second % buffers])
        else {
            continue;
        };
        let (start, fresh) =
            (if cut % 4 == 0 { cut % LEN } else { 0 }, random().skip(step).map(|bits| bits as u32));
        let (mut target, source) = (y.slice_mut(start..)?, x.slice(start..)?);
        let (target_model, source_model) = (&mut y_model[start..], &x_model[start..]);
        match action % 12 {
            0..=2 => {
                target_model.iter_mut().zip(fresh).for_each(|(element, new)| *element = new);
                target.write(target_model)?;
            }
            3..=5 => {
                stream::launch(&mut target, &source)?;
                target_model.iter_mut().zip(source_model).for_each(|(y, x)| stream(y, x));
            }
            6 => {
                reverse::launch(&mut target, &source, &source)?;
                Item::all([LEN - start]).for_each(|at| {
                    reverse(at, &mut target_model[at.index()], &source_model[at.index()], source_model)
                });
            }
            7 => {
                target.copy_from(&source)?;
                target_model.copy_from_slice(source_model);
            }
            8 => (*y, *y_model) = (Buffer::zeros(device, LEN)?, vec![0; LEN]),
            _ => assert_eq!(target.to_vec()?, target_model, "step {step}"),
        }
    }
    for (buffer, model) in all {
        assert_eq!(buffer.into_vec()?, model);
    }
    Ok(())
}

tests! {
    fn random_steps_follow_the_model(device: &Device) {
        follows_the_model(device, 3, 0)?;
        follows_the_model(device, 400, 5000)?;
    }

    fn random_steps_follow_the_model_with_mapped_memory(target: &Target) {
        // The CPU's kernels use its memory directly, so it gets no stand-in.
        let mut shadow = None;
        let device = target.private(|proxy| {
            proxy.shadow = (proxy.info.backend != "cpu").then(|| Shadow::new(&proxy.inner));
            shadow = proxy.shadow.as_ref().map(Arc::clone);
        });
        follows_the_model(&device, 3, 10_000)?;
        follows_the_model(&device, 400, 15_000)?;
        assert!(shadow.is_none_or(|shadow| shadow.is_mapped()));
    }
}
