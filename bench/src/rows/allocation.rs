//! Getting device memory and giving it back.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;

use super::{Row, Work, on_gpu, sampled};
use crate::contender::Contender::{Cubecl, Cudarc, Ocl};
use crate::contender::Target;
use crate::host_array::HostArray;
use crate::libraries::Library;
use crate::options::Scale;
use crate::sampling::{Trial, repeat};
use crate::units::{Bytes, Ratio, Unit};
use crate::value::check_equal;

const BUDGET: Duration = Duration::from_millis(40);
const SMALL: Bytes = Bytes(4096);

pub fn rows(scale: Scale) -> Vec<Row> {
    let large = Bytes(scale.shrink(Bytes::mebi(64).0));
    // ocl is only shown: OpenCL drivers put the allocation off until the buffer's first use.
    let row = |name: String, target: Target, work: Allocation| Row {
        name,
        unit: Unit::Time,
        target,
        contenders: on_gpu(&[Cudarc, Ocl, Cubecl]),
        measure: sampled(BUDGET, move || work),
    };
    vec![
        row(
            format!("gpu allocate {SMALL}, free"),
            Target::Peers(Ratio(10.0), &[Cudarc, Cubecl]),
            Allocation { size: SMALL, synchronize: false },
        ),
        row(
            format!("gpu allocate {large}, free, sync"),
            Target::Peers(Ratio(20.0), &[Cudarc]),
            Allocation { size: large, synchronize: true },
        ),
    ]
}

#[derive(Clone, Copy)]
struct Allocation {
    size: Bytes,
    synchronize: bool,
}

impl Work for Allocation {
    fn trial<'a>(&'a self, library: &'a impl Library) -> Result<Trial<'a>> {
        // An allocation has no result, but a buffer from the same call has to hold data.
        let data = HostArray::<f32>::random(SMALL.elements::<f32>());
        check_equal(&library.download(&library.upload(&data)?, data.len())?, &data)?;

        let call = move || {
            drop(black_box(library.allocate::<f32>(self.size.elements::<f32>())?));
            if self.synchronize {
                library.synchronize()?;
            }
            Ok(())
        };
        call()?;
        Ok(repeat(library, call))
    }
}
