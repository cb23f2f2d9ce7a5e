//! Regenerates the sys crates' bindings from pinned headers, and has a C compiler check them.

mod cuda;
mod emit;
mod headers;
mod layout;
mod model;
mod opencl;
mod parse;
mod signatures;

use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

fn main() -> ExitCode {
    xtask::exit_code(generate())
}

fn generate() -> Result<()> {
    let check = match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => false,
        [flag] if flag == "--check" => true,
        _ => bail!("usage: cargo xtask bindings [--check]"),
    };
    let modules = [opencl::module()?, cuda::driver()?, cuda::nvrtc()?, cuda::cublas()?];
    let mut stale = Vec::new();
    for module in &modules {
        let folder = xtask::root().join(module.folder);
        for (name, text) in emit::files(module)? {
            let path = folder.join(name);
            if fs::read_to_string(&path).is_ok_and(|committed| committed == text) {
                continue;
            }
            if check {
                stale.push(format!("{}/{name}", module.folder));
            } else {
                fs::create_dir_all(&folder)?;
                fs::write(&path, text).with_context(|| format!("writing {}", path.display()))?;
            }
        }
    }
    ensure!(stale.is_empty(), "out of date; run `cargo xtask bindings`:\n  {}", stale.join("\n  "));
    modules.iter().try_for_each(layout::check)
}
