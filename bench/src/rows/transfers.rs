//! Copies between ordinary host memory and the device.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Row, Work, on_gpu, sampled};
use crate::contender::Contender::{Cubecl, Cudarc, Ocl};
use crate::contender::{Contender, Target};
use crate::host_array::HostArray;
use crate::libraries::Library;
use crate::options::Scale;
use crate::sampling::{Trial, repeat};
use crate::units::{Bytes, Ratio, Unit};
use crate::value::check_equal;

const BUDGET: Duration = Duration::from_millis(70);

pub fn rows(scale: Scale) -> Vec<Row> {
    use Direction::{Down, DownIntoVec, Up};
    let [large, medium] = [256, 16].map(|count| Bytes(scale.shrink(Bytes::mebi(count).0)));
    // CubeCL is left out where it adds host copies into fresh pages, at seconds a row.
    vec![
        row(Up, large, Ratio(4.0), &[Cudarc, Ocl]),
        row(Down, large, Ratio(2.5), &[Cudarc, Ocl, Cubecl]),
        row(DownIntoVec, large, Ratio(8.0), &[Cudarc, Ocl]),
        row(Up, medium, Ratio(2.0), &[Cudarc, Ocl, Cubecl]),
        row(Down, medium, Ratio(2.0), &[Cudarc, Ocl, Cubecl]),
    ]
}

fn row(direction: Direction, size: Bytes, ratio: Ratio, peers: &'static [Contender]) -> Row {
    Row {
        name: match direction {
            Direction::Up => format!("gpu upload {size}"),
            Direction::Down => format!("gpu download {size}"),
            Direction::DownIntoVec => format!("gpu download {size}, new Vec"),
        },
        unit: Unit::Bandwidth(size),
        target: Target::Peers(ratio, peers),
        contenders: on_gpu(peers),
        measure: sampled(BUDGET, move || Transfer {
            direction,
            data: HostArray::random(size.elements::<f32>()),
        }),
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Up,
    Down,
    DownIntoVec,
}

struct Transfer {
    direction: Direction,
    data: HostArray<f32>,
}

impl Work for Transfer {
    fn trial<'a>(&'a self, library: &'a impl Library) -> Result<Trial<'a>> {
        let len = self.data.len();
        let mut buffer = library.upload(&self.data)?;
        if let Direction::DownIntoVec = self.direction {
            check_equal(&library.to_vec(&buffer, len)?, &self.data)?;
            // Freeing the `Vec` is no part of the download.
            let download = move || {
                let start = Instant::now();
                let _vec = library.to_vec(&buffer, len)?;
                Ok(start.elapsed())
            };
            return Ok(Box::new(move |calls| (0..calls).map(|_| download()).sum()));
        }

        let mut out = library.download(&buffer, len)?;
        check_equal(&out, &self.data)?;
        Ok(match self.direction {
            Direction::Up => repeat(library, move || {
                library.write(&mut buffer, &self.data)?;
                library.synchronize()
            }),
            _ => repeat(library, move || library.read(&buffer, &mut out)),
        })
    }
}
