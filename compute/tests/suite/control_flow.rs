//! Branches, loops and jumps go where they go in Rust.

use compute::prelude::*;

use crate::reference::same_as_rust;

const ANSWER: i32 = 42;

tests! {
    fn branches_give_values(device: &Device) {
        same_as_rust!(device, -5..60, |n: i32| -> [i32; 4] {
            let (sign, parity) = if n < 0 { (-1, 0) } else if n == 0 { (0, 0) } else { (1, n % 2) };
            let late;
            if n > 3 && 100 / n > 5 || n == -2 {
                late = 1;
            } else if n == 50 {
                return [9; 4];
            } else {
                late = 2;
            }
            let early = 'search: {
                if n % 3 == 0 {
                    break 'search n;
                }
                let n = n * 2;
                if n > 40 { return [n, 0, 0, 0] } else { -n }
            };
            [sign, parity, late, early]
        })
    }

    fn match_takes_the_first_arm_that_fits(device: &Device) {
        same_as_rust!(device, -12..60, |n: i32| -> [i32; 3] {
            let class = match n {
                i32::MIN..-9 => -2,
                -1 | 1 | 3..=5 => 1,
                ANSWER => return [0; 3],
                small @ 6..10 if small % 2 == 0 => small * 100,
                50.. => 5,
                other if other < 0 => other,
                _ => 0,
            };
            let byte = match n as u8 {
                b'0'..=b'9' => 1,
                0..=127 => 2,
                128..=255 => 3,
            };
            [class, byte, match n > 7 { true => 8, false => 9 }]
        })
    }

    fn loops_break_and_continue(device: &Device) {
        same_as_rust!(device, 1..200, |start: u32| -> [u32; 3] {
            let (mut n, mut steps) = (start, 0);
            while n != 1 {
                steps += 1;
                if n % 2 == 0 {
                    n /= 2;
                    continue;
                }
                n = 3 * n + 1;
            }
            let root = loop {
                if n * n > start {
                    break n - 1;
                }
                n += 1;
            };
            let mut pairs = 0;
            'rows: for i in 0..10 {
                for j in 0..10 {
                    if j > i {
                        continue 'rows;
                    }
                    if i * j > start {
                        break 'rows;
                    }
                    pairs += i ^ j;
                }
            }
            [steps, root, pairs]
        })
    }

    fn ranges_run_as_in_rust(device: &Device) {
        let bounds = [-128, -3, 0, 1, 6, 127].into_iter().flat_map(|a| [-128, -4, 0, 1, 7, 127].map(|b| [a, b]));
        same_as_rust!(device, bounds, |[a, b]: [i8; 2]| -> [i64; 7] {
            let mut sums = [0i64; 7];
            for i in a..b {
                sums[0] = sums[0] * 3 % 1009 + i as i64;
            }
            for i in (a..=b).rev() {
                sums[1] = sums[1] * 3 % 1009 + i as i64;
            }
            for i in (a as isize..b as isize).step_by(5).rev() {
                sums[2] = sums[2] * 3 % 1009 + i as i64;
            }
            for (n, i) in (a as i32..=b as i32).rev().step_by(3).skip(2).take(b as u8 as usize).enumerate() {
                sums[3] += n as i64 * i as i64;
            }
            for i in a as u8..=u8::MAX {
                sums[4] += i as i64;
            }
            for i in (0..=u64::MAX).rev() {
                sums[5] = (i % 1000) as i64;
                if u64::MAX - i >= a as u8 as u64 {
                    break;
                }
            }
            for _ in 3..a.min(3) {
                sums[6] = 1;
            }
            sums
        })
    }

    fn arrays_iterate_by_value_and_by_reference(device: &Device) {
        same_as_rust!(device, 0..9, |n: u32| -> [u32; 4] {
            let mut values = [n, n + 1, 2 * n, 7];
            for value in values {
                values[3] += value;
            }
            for (position, value) in values.iter_mut().enumerate().rev() {
                *value += position as u32;
            }
            let weights = [3, 5, 7];
            for (value, &weight) in values.iter_mut().zip(&weights) {
                *value *= weight;
            }
            let mut total = 0;
            for mut pair in weights.iter().copied().zip(values.iter().skip(1)) {
                pair.0 += 1;
                total += pair.0 * pair.1;
            }
            for value in &mut values {
                *value ^= total;
            }
            values
        })
    }

    fn operands_are_evaluated_in_rusts_order(device: &Device) {
        same_as_rust!(device, 1..5, |n: i32| -> [i32; 4] {
            let mut a = n;
            let sum = a + { a *= 10; a };
            a += { a += 1; 2 };
            let mut cells = [0; 2];
            let mut i = 0;
            cells[i] = { i += 1; a };
            let pair = (a, { a = 0; a });
            [sum, cells[0], cells[1], pair.0 - pair.1]
        })
    }

    fn names_that_c_reserves_stay_names(device: &Device) {
        same_as_rust!(device, 0..3, |int: u32| -> u32 {
            let (mut float, mut r#if, mut größe, mut uniforms, mut t) = (int, 1, 2, 3, 4);
            for kernel in 0..int {
                (float, r#if, größe, uniforms, t) = (r#if + kernel, größe, uniforms, t, float);
            }
            let (arguments, function, source, target) = (float, r#if, größe, uniforms);
            t += source * 10;
            arguments + function + target + t
        })
    }
}
