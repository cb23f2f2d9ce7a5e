//! Getting the pinned headers, and handing them to bindgen and to the C compiler.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use bindgen::{Builder, EnumVariation, Formatter};

/// A few lines of C that include vendor headers.
pub struct Header {
    pub name: &'static str,
    pub source: &'static str,
    pub folders: Vec<PathBuf>,
}

impl Header {
    /// Bindgen, set up to read this header. The caller chooses the items.
    pub fn bindgen(&self) -> Builder {
        Builder::default()
            .header_contents(&format!("wrapper_{}.h", self.name), self.source)
            .clang_args(self.folders.iter().map(|folder| format!("-I{}", folder.display())))
            .clang_arg("-std=gnu11")
            .default_enum_style(EnumVariation::NewType { is_bitfield: false, is_global: false })
            .derive_debug(false)
            .generate_comments(false)
            .layout_tests(false)
            .formatter(Formatter::None)
    }

    /// Has the C compiler verify `_Static_assert`s about this header.
    pub fn verify(&self, subject: &str, assertions: &str) -> Result<()> {
        let file = scratch_folder()?.join(format!("{}_{subject}.c", self.name));
        fs::write(&file, format!("#include <stddef.h>\n{}\n{assertions}", self.source))?;
        let host = xtask::output(Command::new("rustc").args(["--print", "host-tuple"]))?;
        let compiler = cc::Build::new()
            .cargo_metadata(false)
            .host(host.trim())
            .target(host.trim())
            .opt_level(0)
            .debug(false)
            .warnings(false)
            .std("gnu11")
            .includes(&self.folders)
            .try_get_compiler()?;
        xtask::run(compiler.to_command().arg("-fsyntax-only").arg(&file))
            .with_context(|| format!("the C compiler disputes the {subject} of {}", self.name))?;
        println!("{}: {} checks of {subject} hold", self.name, assertions.lines().count());
        Ok(())
    }
}

/// The folder for this program's intermediate files.
pub fn scratch_folder() -> Result<PathBuf> {
    let folder = xtask::target_folder().join("bindings");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The folder `include` of a wheel, given as `name==version`. Fetched on first use.
pub fn wheel(requirement: &str, include: &str) -> Result<PathBuf> {
    let folder = scratch_folder()?.join(requirement.replace("==", "-"));
    if !folder.exists() {
        // Only the headers are kept, and only once they are all there.
        let unpacked = scratch_folder()?.join("unpacked");
        let python = env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
        let install = "-m pip install --quiet --upgrade --no-deps --only-binary :all: --target";
        xtask::run(Command::new(python).args(install.split(' ')).arg(&unpacked).arg(requirement))?;
        fs::rename(unpacked.join(include), &folder)
            .with_context(|| format!("{requirement} has no folder {include}"))?;
        fs::remove_dir_all(unpacked)?;
    }
    Ok(folder)
}

/// A header's text.
pub fn read(folder: &Path, name: &str) -> Result<String> {
    let path = folder.join(name);
    fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))
}
