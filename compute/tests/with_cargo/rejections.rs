//! What a kernel may not do is one error, at the user's token, that says what to write.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Source with `«` before the token that is to blame, and words that the diagnostic has.
type Case = (&'static str, &'static str);

/// Each is the body of a kernel.
const BODIES: &[Case] = &[
    ("let f = «|v: f32| v; *y = f(*x);", "write a `#[kernel]` function"),
    ("«println!(\"{x}\");", "print that on the host"),
    ("«assert!(*x > 0.0);", "check it on the host"),
    ("let v = «vec![1.0]; *y = v[0];", "array of fixed length"),
    ("«unsafe { *y = 1.0; }", "&[Atomic<T>]"),
    ("if «let 1 = n { *y = 1.0; }", "write `match`"),
    ("let 1 = n «else { return };", "write `if"),
    ("*y = all[«1..][0];", "index it with an offset"),
    ("*y = all.iter().«sum();", "write a `for` loop"),
    ("*y = n.«checked_add(1) as f32;", "`overflowing_` or `saturating_`"),
    ("*y = x.«max();", "takes 1 argument, not 0"),
    ("let _ = «Some(n);", "no enums"),
    ("let _ = «\"text\";", "no text"),
    ("for i in «0.. { *y += i as f32; }", "needs both ends"),
    ("for i in «0..5u128 { *y += i as f32; }", "at most 64 bits"),
    ("match (n, n) { «(0, _) => {} _ => {} }", "only one integer"),
    ("«fn inner() {} *y = 1.0;", "move it out"),
    ("#«[cfg(unix)] { *y = 1.0; }", "on the whole function"),
    ("«subject(y, x, all, n);", "write a loop"),
    ("*y = «plain(*x);", "put `#[kernel]` on it"),
    ("*y = f32::«gamma(*x);", "write it as a `#[kernel]` function"),
    ("*y = *x + «n;", "expected `f32`, found `u32`"),
    ("*y = n.«sqrt() as f32;", "needs a float"),
    ("*y = all[«n];", "expected `usize`"),
    ("*y = «missing;", "cannot find value"),
    ("let _ = «Opaque { inner: 1.0 };", "derive(Clone, Copy, Element)"),
    ("let r = if n > 0 { x } else «{ &all[0] }; *y = *r;", "use the value with `*`"),
    ("let mut r = x; *y = *r; r = «&all[0]; *y += *r;", "use the value with `*`"),
    ("«*x = 1.0;", "cannot assign"),
    ("«all[0] = 1.0;", "as mutable"),
];

const PROGRAMS: &[Case] = &[
    ("#[kernel] fn k(all: «&mut [f32]) {} fn f(b: &mut Buffer<f32>) { k::launch(b); }", "items would race"),
    ("#[kernel] «unsafe fn k(y: &mut f32) {}", "write a plain `fn`"),
    ("#[kernel] fn k(y: «*mut f32) {}", "cannot use pointers"),
    ("#[kernel] fn k(x: &f32) -> «&f32 { x }", "return a copy"),
    ("#[kernel] fn «Ch(x: u32) -> u32 { x }", "in lower case"),
    (
        "#[derive(Clone, Copy, «Element)] struct S(u8); impl std::ops::Deref for S { type Target = u8; fn deref(&self) -> &u8 { &self.0 } }",
        "name the field",
    ),
    ("#[kernel(«quick)] fn k(y: &mut f32) {}", "write `fast_math`"),
    ("#[kernel] fn k(y: &mut «Opaque) {}", "derive(Clone, Copy, Element)"),
    ("#[kernel] fn k(y: &mut f32, o: «Opaque) {}", "derive(Clone, Copy, Element)"),
    ("#[derive(Clone, Copy, Element)] enum «E { A }", "use an integer"),
    ("#[derive(Clone, Copy, Element)] #[repr(C, «packed)] struct S(u8, u32);", "write `#[repr(C)]`"),
    ("#[derive(Clone, Copy, Element)] struct S(«char);", "`char`"),
    (
        "#[kernel] fn k(y: &mut f32, x: &[f32]) {} fn f(b: &mut Buffer<f32>) { «k::launch(b, b); }",
        "also borrowed",
    ),
    ("#[kernel] fn k(y: &mut f32) {} fn f(b: &mut Buffer<u32>) { k::launch(«b); }", "f32"),
    (
        "#[kernel] fn k(y: &mut f32) {} fn f(b: &Buffer<f32>) { k::launch(«&mut b.slice(..).unwrap()); }",
        "slice_mut",
    ),
];

const SURROUNDINGS: &str = "#![forbid(unsafe_code)] #![allow(unused)] use compute::prelude::*; fn main() {}
#[derive(Clone, Copy)] struct Opaque { inner: f32 } fn plain(x: f32) -> f32 { x }\n";

#[test]
fn each_mistake_is_one_error_at_its_token() -> std::io::Result<()> {
    let kernel = |body: &str| {
        format!(
            "#[kernel] fn subject(y: &mut f32, x: &f32, all: &[f32], n: u32) {{ {body} }} \
             fn user(y: &mut Buffer<f32>, x: &Buffer<f32>) {{ subject::launch(y, x, x, 1); }}"
        )
    };
    let bodies = BODIES.iter().map(|&(body, words)| (kernel(body), words));
    let cases: Vec<(String, &str)> =
        bodies.chain(PROGRAMS.iter().map(|&(program, words)| (program.to_owned(), words))).collect();
    let log = check(cases.iter().map(|(source, _)| SURROUNDINGS.to_owned() + &source.replace('«', "")))?;

    let mut wrong = Vec::new();
    for (number, (source, words)) in cases.iter().enumerate() {
        let file = format!("case_{number}.rs:");
        let errors: Vec<&str> = log.split("\nerror").filter(|error| error.contains(&file)).collect();
        let place = format!("{file}3:{}\n", source.find('«').expect("a case has a mark") + 1);
        if !matches!(errors[..], [only] if only.contains(&place) && only.contains(words)) {
            wrong.push(format!(
                "{source}\nshould give {words:?} at {place}but gives {} errors{}",
                errors.len(),
                errors.join("\nerror")
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    Ok(())
}

/// Checks each source as a program of its own, and gives what the compiler printed.
fn check(sources: impl Iterator<Item = String>) -> std::io::Result<String> {
    let (facade, package) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")).join("rejections"));
    let programs = package.join("src/bin");
    let _ = fs::remove_dir_all(&programs);
    fs::create_dir_all(&programs)?;
    let dependency = format!("compute = {{ path = {facade:?}, default-features = false }}");
    fs::write(
        package.join("Cargo.toml"),
        format!("[workspace]\n[package]\nname = 'cases'\nedition = '2024'\n[dependencies]\n{dependency}"),
    )?;
    fs::copy(facade.join("../Cargo.lock"), package.join("Cargo.lock"))?;
    for (number, source) in sources.enumerate() {
        fs::write(programs.join(format!("case_{number}.rs")), source)?;
    }
    let arguments = ["check", "--quiet", "--offline", "--keep-going", "--color=never", "--target-dir=target"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(package).output()?;
    Ok(format!("\n{}", String::from_utf8_lossy(&output.stderr)))
}
