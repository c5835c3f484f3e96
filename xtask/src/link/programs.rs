//! How each language's program in `tests/link` is checked and run.

/// A program that creates a Widget whose colour is blue, and prints the resource's type.
pub struct Program {
    /// Pulumi's name of the language, which is also the program's folder in `tests/link`.
    pub runtime: &'static str,
    pub file: &'static str,
    /// Command lines that fail on a wrong type.
    pub checkers: &'static [&'static str],
    pub run: &'static str,
    pub prints_after_type: &'static str,
    /// The colour as the program spells it, a value of a wrong type, and a part of each checker's error for that.
    pub right_value: &'static str,
    pub wrong_value: &'static str,
    pub complaint: &'static str,
}

pub const NODEJS: Program = Program {
    runtime: "nodejs",
    file: "index.ts",
    checkers: &[r#"node "$(node --print 'require.resolve("typescript/bin/tsc")')""#],
    run: "node --require ts-node/register/transpile-only index.ts",
    prints_after_type: " blue",
    right_value: "\"blue\"",
    wrong_value: "3",
    complaint: "Type 'number' is not assignable",
};

pub const PYTHON: Program = Program {
    runtime: "python",
    file: "__main__.py",
    checkers: &[
        r#""$TOOLS_PYTHON" -m mypy --config-file "$MYPY_CONFIG" --python-executable "$PYTHON" __main__.py"#,
        r#""$PYRIGHT" --pythonpath "$PYTHON" __main__.py"#,
    ],
    run: r#""$PYTHON" __main__.py"#,
    complaint: "\"colour\"",
    ..NODEJS
};

pub const GO: Program = Program {
    runtime: "go",
    file: "main.go",
    checkers: &["go build -o app ."],
    run: "./app",
    prints_after_type: " blue",
    right_value: "pulumi.String(\"blue\")",
    wrong_value: "pulumi.Int(3)",
    complaint: "cannot use pulumi.Int(3)",
};

pub const JAVA: Program = Program {
    runtime: "java",
    file: "src/main/java/App.java",
    checkers: &["mvn --batch-mode --quiet compile"],
    run: r#"java -cp "target/classes:$LIBRARIES" App"#,
    complaint: "no suitable method found for colour(int)",
    ..NODEJS
};

pub const DOTNET: Program = Program {
    runtime: "dotnet",
    file: "Program.cs",
    checkers: &["dotnet build"],
    run: "dotnet bin/Debug/*/App.dll",
    prints_after_type: "",
    complaint: "Cannot implicitly convert type 'int'",
    ..NODEJS
};
