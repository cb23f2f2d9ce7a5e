//! Tuples, arrays, structs, references and constants.

use compute::prelude::*;

use crate::reference::same_as_rust;

#[derive(Clone, Copy, Debug, PartialEq, Element)]
#[repr(C)]
struct Particle {
    position: [f32; 3],
    charge: i8,
    id: u64,
    alive: bool,
}

/// Rust reorders these fields.
#[derive(Clone, Copy, Debug, PartialEq, Element)]
struct Mixed<T> {
    small: u8,
    wide: u128,
    middle: u16,
    inner: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Element)]
#[repr(C, align(32))]
struct Spaced(f16, u32);

const ORIGIN: Particle = Particle { position: [0.0, -0.0, f32::INFINITY], charge: -1, id: 7, alive: true };
const PRIMES: [u16; 11] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31];
const STEPS: &[(i8, f32)] = &[(-1, 0.5), (2, 1.5), (3, f32::NAN)];
static GRID: [[u8; 3]; 2] = [[1, 2, 3], [4, 5, 6]];

fn particles() -> impl Iterator<Item = Particle> {
    (0..37).map(|n| Particle {
        position: [n as f32, 1.0, -2.0],
        charge: n - 9,
        id: u64::MAX - n as u64,
        alive: n % 3 == 0,
    })
}

tests! {
    fn structs_are_built_read_and_updated(device: &Device) {
        same_as_rust!(device, particles(), |particle: Particle| -> Particle {
            let Particle { position: [x, y, _], charge, .. } = particle;
            let mut moved = if particle.alive { Particle { charge: -charge, ..particle } } else { ORIGIN };
            moved.position[charge as usize % 3] += x * y;
            moved.id ^= 1;
            moved.alive = !moved.alive;
            moved
        })
    }

    fn any_layout_is_the_hosts(device: &Device) {
        let inputs = (0..20).map(|n| Mixed { small: n, wide: u128::MAX / 3 + u128::from(n), middle: 300, inner: Spaced(f16::ONE, n.into()) });
        same_as_rust!(device, inputs, |mixed: Mixed<Spaced>| -> Mixed<[u8; 3]> {
            let Spaced(half, word) = mixed.inner;
            let inner = [mixed.small, half.to_f32() as u8, Spaced(half, word + 1).1 as u8];
            Mixed { inner, wide: mixed.wide + 1, small: 9, middle: mixed.middle + word as u16 }
        })
    }

    fn aggregates_are_passed_by_value(device: &Device) {
        #[kernel]
        fn spawn(at: Item, out: &mut Particle, flag: u8, template: Particle, charges: [i8; 5], wide: u128, spaced: Spaced) {
            *out = Particle { charge: charges[at.index()], id: (wide >> 70) as u64 + spaced.1 as u64 + flag as u64, ..template };
        }
        let mut out = Buffer::zeros(device, 5)?;
        spawn::launch(&mut out, 1, ORIGIN, [5, 4, 3, 2, 1], 100 << 70, Spaced(f16::ZERO, 10))?;
        assert_eq!(out.to_vec()?, [5, 4, 3, 2, 1].map(|charge| Particle { charge, id: 111, ..ORIGIN }));
    }

    fn copies_are_copies_and_references_alias(device: &Device) {
        same_as_rust!(device, 0..6, |n: usize| -> [[usize; 2]; 3] {
            let mut rows = [[n, 1], [2, 3], [4, 5]];
            let (before, mut pair) = (rows, (n, [n; 2]));
            let row = &mut rows[n % 3];
            row[n % 2] += 10;
            let cell = &mut row[0];
            *cell += before[n % 3][0];
            pair.1[1] = pair.0 + rows.len();
            (rows[0][1], rows[2][0]) = (rows[2][0], rows[0][1]);
            [rows[1][1], _] = [pair.1[1], 0];
            rows
        })
    }

    fn an_index_may_read_what_it_indexes(device: &Device) {
        same_as_rust!(device, 0..3, |n: usize| -> [[usize; 3]; 2] {
            let mut rows = [[n, 1, 2]; 2];
            rows[rows.len() - 1][rows[0][0]] = 7;
            rows[0][rows[0][1]] += rows[1][0];
            rows
        })
    }

    fn a_tuple_with_a_reference_is_updated_in_place(device: &Device) {
        same_as_rust!(device, 0..3, |n: u32| -> u32 {
            let data = [n, 10, 20];
            let mut cursor = (0, &data);
            let (position, _) = &mut cursor;
            *position += 1;
            let alias = &mut cursor;
            alias.0 += 1;
            cursor.1[cursor.0] + data[0]
        })
    }

    fn a_new_array_is_not_its_copy(device: &Device) {
        same_as_rust!(device, 0..300, |n: usize| -> u8 {
            let blank = [1u8; 4096];
            let (mut copy, mut own) = (blank, [2; 4096]);
            copy[n * 7] = 10;
            own[n * 7] = 100;
            blank[n * 7] + copy[n % 2 * 7] + own[n % 3 * 7]
        })
    }

    fn large_aggregates_are_swapped_and_passed_whole(device: &Device) {
        let inputs = (0..40).map(|n| Mixed { small: n, wide: 0, middle: 0, inner: std::array::from_fn(|at| [at as u64, n.into()]) });
        same_as_rust!(device, inputs, |input: Mixed<[[u64; 2]; 25]>| -> [[u64; 2]; 25] {
            let (mut a, mut b) = (input.inner, [[7; 2]; 25]);
            for round in 0..input.small as usize {
                let before = a;
                a[round % 25][1] += b[(round + 3) % 25][0];
                (a, b) = (b, if round % 3 == 0 { before } else { a });
            }
            a
        })
    }

    fn chunks_of_128_bytes_are_moved_whole(device: &Device) {
        same_as_rust!(device, (0..70).map(|n| std::array::from_fn(|at| n + at as u32)), |words: [u32; 32]| -> [u32; 32] {
            let mut shifted = words;
            for at in 1..32 {
                shifted[at] ^= words[at - 1];
            }
            shifted
        })
    }

    fn long_local_arrays_are_indexed_at_run_time(device: &Device) {
        same_as_rust!(device, 0..40, |n: usize| -> u32 {
            const LEN: usize = 100;
            let mut sieve = [true; LEN];
            for i in 2..LEN {
                for multiple in (2 * i..LEN).step_by(i) {
                    sieve[multiple] = false;
                }
            }
            sieve[n] as u32 + 2 * sieve[n + 50] as u32
        })
    }

    fn constant_tables_are_indexed_at_run_time(device: &Device) {
        same_as_rust!(device, 0..33, |n: usize| -> [f32; 4] {
            let (step, scale) = STEPS[n % STEPS.len()];
            let mut total = 0;
            for (step, _) in STEPS {
                total += step;
            }
            [PRIMES[n % 11] as f32, step as f32 * scale, GRID[n % 2][n % 3] as f32 + total as f32, ORIGIN.position[n % 3] * std::f32::consts::PI]
        })
    }
}
