//! Devices that can do less.

use compute::prelude::*;
use compute::{ByteSize, Error};

use crate::Target;
use crate::launches::{check_shape, check_streaming};

#[kernel]
fn halve<T: Float>(x: &mut T) {
    *x = (*x * 0.5 as T).max(T::from_f32(0.1));
}

tests! {
    fn tiny_groups_give_the_same_results(target: &Target) {
        for limit in [1, 3, 64] {
            let device = target.private(|proxy| proxy.info.limits.max_group_size = limit);
            check_streaming(&device, 1001, 0, 0)?;
            check_streaming(&device, 1001, 1, 0)?;
            check_shape(&device, [70_001, 2])?;
        }
    }

    fn without_f64_only_kernels_that_use_it_fail(target: &Target) {
        #[kernel]
        fn doubled(x: &mut f32) {
            *x = (*x as f64 * 2.0) as f32;
        }
        let device = target.private(|proxy| proxy.info.limits.f64 = false);
        let (mut singles, mut doubles) = (Buffer::filled(&device, 2, 3.0f32)?, Buffer::filled(&device, 2, 3.0f64)?);
        halve::launch(&mut singles)?;
        assert!(matches!(halve::launch(&mut doubles), Err(Error::Unsupported { what, .. }) if what.contains("`f64`, which kernel `halve`")));
        assert!(matches!(doubled::launch(&mut singles), Err(Error::Unsupported { .. })));
        assert_eq!((singles.to_vec()?, doubles.to_vec()?), (vec![1.5; 2], vec![3.0; 2]));
    }

    fn what_a_device_cannot_pass_or_update_is_an_error(target: &Target) {
        #[kernel]
        fn total(out: &mut u32, weights: [u32; 300]) {
            *out = weights[299];
        }
        #[kernel]
        fn count(cells: &[Atomic<u64>]) {
            cells[0].fetch_add(1);
        }
        let device = target.private(|proxy| (proxy.info.limits.max_arguments, proxy.info.limits.atomics_64) = (ByteSize(1024), false));
        assert!(matches!(total::launch(&mut Buffer::zeros(&device, 1)?, [0; 300]), Err(Error::TooLarge { limit: 1024, .. })));
        assert!(matches!(count::launch_over(1, &mut Buffer::zeros(&device, 1)?), Err(Error::Unsupported { .. })));
    }
}
