//! Each package manager, in each layout of a repository for which `link` does something else.

use std::path::Path;

use anyhow::Result;

use super::programs::{DOTNET, GO, JAVA, NODEJS, PYTHON, Program};
use super::tools::{self, Environment};

pub struct Scenario {
    pub name: &'static str,
    pub is_in_ci: bool,
    pub program: &'static Program,
    /// The project's folder. The config is in the repository's root, so with `.` the SDK is inside the project.
    pub project: &'static str,
    /// The paths and texts of further files.
    pub files: &'static [(&'static str, &'static str)],
    /// Installs the tools, given the folders of the repository and the project.
    pub prepare: fn(&Path, &Path) -> Result<Environment>,
    /// Whether a regenerated SDK must reach the program without a further command.
    pub is_live: bool,
}

const WORKSPACE: (&str, &str) = ("package.json", r#"{ "private": true, "workspaces": ["infra/*"] }"#);
/// The program pins `@pulumi/pulumi`. As docs/link.md says, Yarn 1 then needs the same pin in the workspace's root.
const YARN_1_WORKSPACE: (&str, &str) = (
    "package.json",
    r#"{ "private": true, "workspaces": ["infra/*"], "resolutions": { "@pulumi/pulumi": "3.248.0" } }"#,
);
const YARN_SETTINGS: &str = "nodeLinker: node-modules\n";
const PYPROJECT: &str = r#"[project]
name = "app"
version = "1.0.0"
requires-python = ">=3.10,<4"
dependencies = ["pulumi>=3.0.0,<4"]
"#;
const POETRY_PYPROJECT: &str = r#"[project]
name = "app"
requires-python = ">=3.10,<4"
dependencies = ["pulumi>=3.0.0,<4"]

[tool.poetry]
package-mode = false
"#;
const POETRY_1_PYPROJECT: &str = r#"[tool.poetry]
package-mode = false

[tool.poetry.dependencies]
python = "^3.10"
pulumi = "^3.0.0"
"#;

const NPM: Scenario = Scenario {
    name: "npm",
    is_in_ci: false,
    program: &NODEJS,
    project: "infra/app",
    files: &[],
    prepare: tools::npm,
    is_live: false,
};
const PNPM: Scenario = Scenario { prepare: tools::pnpm, ..NPM };
const YARN_1: Scenario = Scenario { prepare: tools::yarn_1, ..NPM };
const YARN: Scenario = Scenario { prepare: tools::yarn, ..NPM };
const BUN: Scenario = Scenario { prepare: tools::bun, ..NPM };
const LIVE: Scenario = Scenario { is_live: true, ..NPM };
const UV: Scenario = Scenario { program: &PYTHON, prepare: tools::uv, ..LIVE };
const POETRY: Scenario = Scenario { program: &PYTHON, prepare: tools::poetry, ..LIVE };

pub const SCENARIOS: &[Scenario] = &[
    Scenario { is_in_ci: true, ..NPM },
    Scenario { name: "npm-inside", project: ".", ..LIVE },
    Scenario { name: "npm-workspace", files: &[WORKSPACE], ..LIVE },
    Scenario {
        name: "pnpm",
        is_in_ci: true,
        files: &[("infra/app/Pulumi.yaml", "name: app\nruntime: {name: nodejs, options: {packagemanager: pnpm}}\n")],
        ..PNPM
    },
    Scenario { name: "pnpm-inside", project: ".", files: &[("pnpm-workspace.yaml", "")], is_live: true, ..PNPM },
    Scenario { name: "pnpm-workspace", files: &[("pnpm-workspace.yaml", "packages: [infra/*]\n")], ..PNPM },
    Scenario { name: "yarn-1", files: &[("infra/app/yarn.lock", "")], ..YARN_1 },
    Scenario { name: "yarn-1-workspace", files: &[YARN_1_WORKSPACE, ("yarn.lock", "")], is_live: true, ..YARN_1 },
    Scenario { name: "yarn", files: &[("infra/app/.yarnrc.yml", YARN_SETTINGS)], ..YARN },
    Scenario { name: "yarn-workspace", files: &[WORKSPACE, (".yarnrc.yml", YARN_SETTINGS)], is_live: true, ..YARN },
    Scenario { name: "bun", files: &[("infra/app/Pulumi.yaml", "name: app\nruntime: bun\n")], ..BUN },
    Scenario { name: "bun-workspace", files: &[WORKSPACE, ("bunfig.toml", "")], ..BUN },
    Scenario {
        name: "pip",
        is_in_ci: true,
        program: &PYTHON,
        files: &[("infra/app/requirements.txt", "pulumi>=3.0.0,<4\n")],
        prepare: tools::pip,
        ..LIVE
    },
    Scenario { name: "uv", is_in_ci: true, files: &[("infra/app/pyproject.toml", PYPROJECT)], ..UV },
    Scenario {
        name: "uv-workspace",
        files: &[
            ("infra/app/pyproject.toml", PYPROJECT),
            ("pyproject.toml", "[tool.uv.workspace]\nmembers = [\"infra/*\", \"sdk/*/python\"]\n"),
        ],
        ..UV
    },
    Scenario { name: "poetry", files: &[("infra/app/pyproject.toml", POETRY_PYPROJECT)], ..POETRY },
    Scenario { name: "poetry-1-layout", files: &[("infra/app/pyproject.toml", POETRY_1_PYPROJECT)], ..POETRY },
    Scenario { name: "go", is_in_ci: true, program: &GO, prepare: tools::go, ..LIVE },
    Scenario { name: "maven", is_in_ci: true, program: &JAVA, prepare: tools::maven, ..LIVE },
    Scenario { name: "dotnet", program: &DOTNET, prepare: tools::dotnet, ..LIVE },
    Scenario { name: "dotnet-inside", program: &DOTNET, project: ".", prepare: tools::dotnet, ..LIVE },
];
