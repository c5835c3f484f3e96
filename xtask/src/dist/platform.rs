//! The systems that a release is built for, as Rust, npm and Python each name them.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};

pub struct Platform {
    /// Rust's names of the operating system and the processor.
    rust: (&'static str, &'static str),
    /// Node's `process.platform` and `process.arch`.
    pub node: (&'static str, &'static str),
    /// The platform tag of a wheel whose binary uses the system's C library.
    pub wheel: &'static str,
}

/// Each has a job in `.github/workflows/release.yml`.
pub const PLATFORMS: [Platform; 5] = [
    Platform { rust: ("linux", "x86_64"), node: ("linux", "x64"), wheel: "linux_x86_64" },
    Platform { rust: ("linux", "aarch64"), node: ("linux", "arm64"), wheel: "linux_aarch64" },
    Platform { rust: ("macos", "x86_64"), node: ("darwin", "x64"), wheel: "macosx_10_12_x86_64" },
    Platform { rust: ("macos", "aarch64"), node: ("darwin", "arm64"), wheel: "macosx_11_0_arm64" },
    Platform { rust: ("windows", "x86_64"), node: ("win32", "x64"), wheel: "win_amd64" },
];

impl Platform {
    pub fn current() -> Result<&'static Self> {
        let found = PLATFORMS.iter().find(|platform| platform.rust == (OS, ARCH));
        found.with_context(|| format!("crdsmith is not packaged for {OS} on {ARCH}"))
    }

    /// The npm package that holds this platform's binary. `packaging/npm/crdsmith.js` derives the same name.
    pub fn npm_package(&self) -> String {
        let (os, cpu) = self.node;
        format!("@crdsmith/{os}-{cpu}")
    }
}
