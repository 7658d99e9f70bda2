//! Turning a command or a source file into a program that speaks the protocol.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use tempfile::TempDir;

use super::error::Error;
use super::excerpt::excerpt;
use super::language::Language;
use crate::host::files;
use crate::text::human;

const MAX_SOURCE_BYTES: u64 = 1 << 20;
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// Java runs are short, so the optimising compiler would cost more than it saves.
const QUICK_JIT: &str = "-XX:TieredStopAtLevel=1";

// The method names that the adapters look for, best first. Case and underscores do not count.
const ADD: &str = "add insert put add_item add_element add_key add_string";
const QUERY: &str = "might_contain may_contain maybe_contains might_contains probably_contains \
    possibly_contains contains __contains__ has check query lookup exists test includes search \
    is_member is_present member check_item";
const FACTORY: &str = "sized_for create of";
const SAVE: &str = "to_bytes to_byte_array to_buffer serialize serialise dumps to_json to_dict \
    save save_to_file to_file write_to";
const LOAD: &str = "from_bytes from_byte_array from_buffer deserialize deserialise loads \
    from_json from_dict load load_from_file from_file read_from";

/// Something to grade.
#[derive(Debug)]
pub struct Program {
    /// The file or the command, safe to print.
    pub label: String,
    /// The language to give advice in, if it is known.
    pub language: Option<Language>,
    /// The text of a file. A command has none.
    pub source: Option<String>,
    /// Whether an adapter speaks the protocol on behalf of a plain class.
    pub(super) is_class: bool,
    /// Holds what was built and saved. A file runs here, so that it leaves nothing elsewhere.
    scratch: TempDir,
    words: Vec<OsString>,
    /// What runs the file itself, where `words` run an adapter.
    direct: Vec<OsString>,
}

impl Program {
    /// The command made of `words`, which is started without a shell.
    pub fn from_command(words: &[OsString]) -> Result<Self, Error> {
        Ok(Self {
            label: human::printable(&words.join(OsStr::new(" ")).to_string_lossy()).into_owned(),
            language: words.iter().find_map(|word| Language::of(word.as_ref())),
            source: None,
            is_class: false,
            scratch: tempfile::tempdir()?,
            words: words.to_vec(),
            direct: Vec::new(),
        })
    }

    /// Builds a copy of the file at `path`, with an adapter if the language has one.
    pub fn from_file(path: &Path, language: Language) -> Result<Self, Error> {
        let source = files::read_text(path, MAX_SOURCE_BYTES)
            .map_err(|error| Error::BadSource(error.to_string()))?;
        let mut program = Self {
            label: human::path(path),
            language: Some(language),
            source: Some(source.clone()),
            is_class: matches!(
                language,
                Language::Python | Language::JavaScript | Language::Java
            ),
            scratch: tempfile::tempdir()?,
            words: Vec::new(),
            direct: Vec::new(),
        };
        let folder = program.scratch_file("");
        let write = |name: &str, text: &str| fs::write(folder.join(name), text);
        let original = std::path::absolute(path)?.into_os_string();
        let built = program.scratch_file("built.exe").into_os_string();
        let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
        program.words = match language {
            Language::Python => {
                write("adapter.py", include_str!("adapters/adapter.py"))?;
                write("filter.py", &source)?;
                program.direct = words(&format!("{PYTHON} filter.py"));
                [
                    words(PYTHON),
                    words("-B adapter.py filter.py"),
                    vec![original],
                ]
                .concat()
            }
            Language::JavaScript => {
                write("adapter.cjs", include_str!("adapters/adapter.cjs"))?;
                write("filter.js", &source)?;
                program.direct = words("node filter.js");
                [
                    words("node --expose-gc adapter.cjs filter.js"),
                    vec![original],
                ]
                .concat()
            }
            Language::Java => {
                let name = format!("{}.java", public_class(&source).unwrap_or("Filter"));
                write(
                    "GraderAdapter.java",
                    include_str!("adapters/GraderAdapter.java"),
                )?;
                write(&name, &source)?;
                program.build(&format!(
                    "javac -J{QUICK_JIT} -encoding UTF-8 -d classes GraderAdapter.java {name}"
                ))?;
                program.direct = words(&format!("java {name}"));
                // With these, what is in use after a collection is known to the byte.
                let exact = "-XX:+UseSerialGC -XX:-UseTLAB -XX:MarkSweepDeadRatio=0";
                words(&format!(
                    "java {QUICK_JIT} {exact} -cp classes GraderAdapter classes"
                ))
            }
            Language::Rust => {
                write("filter.rs", &source)?;
                program.build("rustc -O --edition=2021 -Awarnings -o built.exe filter.rs")?;
                vec![built]
            }
            Language::Cpp => {
                write("filter.cpp", &source)?;
                program.build("c++ -O2 -std=c++20 -o built.exe filter.cpp")?;
                vec![built]
            }
            Language::Go => {
                write("filter.go", &source)?;
                program.build("go build -o built.exe filter.go")?;
                vec![built]
            }
        };
        Ok(program)
    }

    fn build(&self, line: &str) -> Result<(), Error> {
        let words: Vec<&str> = line.split(' ').collect();
        let mut compiler = Command::new(words[0]);
        compiler
            .args(&words[1..])
            .current_dir(&self.scratch)
            .stdin(Stdio::null());
        let output =
            (compiler.output()).map_err(|cause| self.cannot_start(words[0].as_ref(), &cause))?;
        if output.status.success() {
            return Ok(());
        }
        let errors = excerpt(&String::from_utf8_lossy(&output.stderr)).join("\n  ");
        let advice = match self.language {
            Some(language) if !self.is_class && !self.has_line_loop() => format!(
                "\nThe file needs the line loop that `bloomtutor grade --starter {language}` prints."
            ),
            _ => String::new(),
        };
        Err(Error::BadSource(format!(
            "{} does not compile:\n  {errors}{advice}",
            self.label
        )))
    }

    /// Whether the source has the protocol's words as strings.
    fn has_line_loop(&self) -> bool {
        let source = self
            .source
            .as_deref()
            .unwrap_or_default()
            .replace('\'', "\"");
        source.contains("\"query") && source.contains("\"maybe")
    }

    /// Runs the file's own line loop from now on, in place of the adapter. False if it has none.
    pub(super) fn use_own_loop(&mut self) -> bool {
        let possible = self.is_class && self.has_line_loop();
        if possible {
            (self.words, self.is_class) = (self.direct.clone(), false);
        }
        possible
    }

    /// A path in a folder that is removed with this program.
    pub(super) fn scratch_file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        // A fixed seed would hide the fact that Python's hash() changes with each process.
        command.args(&self.words[1..]).env_remove("PYTHONHASHSEED");
        if self.source.is_some() {
            command.current_dir(&self.scratch);
        }
        if self.is_class {
            let roles = [
                ("ADD", ADD),
                ("QUERY", QUERY),
                ("FACTORY", FACTORY),
                ("SAVE", SAVE),
                ("LOAD", LOAD),
            ];
            command
                .envs(roles.map(|(role, names)| (format!("BLOOM_{role}"), names.replace('_', ""))));
        }
        command
    }

    /// The error for a file in which the adapter found nothing. `found` is what it printed.
    pub(super) fn no_class(&self, found: &str) -> Error {
        let names = |names: &str| human::list(names.split(' '), "or");
        let found = match excerpt(found).join("\n  ") {
            lines if lines.is_empty() => "no class at all".into(),
            lines => lines,
        };
        Error::NoClass(format!(
            "found no Bloom filter in {}. Looked for a class with:\n  \
             a constructor of (n, p): the number of items, and the false positive rate\n  \
             a method called {}\n  a method called {}\n\
             Letter case and underscores do not matter. Found:\n  {found}",
            self.label,
            names(ADD),
            names(QUERY),
        ))
    }

    pub(super) fn cannot_start(&self, name: &OsStr, cause: &io::Error) -> Error {
        let shown = name.to_string_lossy();
        let advice = if self.source.is_some() {
            "Install it, or add its folder to PATH"
        } else if Path::new(name).is_file() {
            "Name its interpreter first, as in `-- ruby my_filter.rb`, or make it executable and \
             give its path, as in `-- ./my_filter`. Only Python, JavaScript, Java, Rust, C++ and \
             Go files can be graded by name"
        } else if shown.contains(' ') {
            "Give the program and its arguments as separate words, without quotes round them all"
        } else {
            "Check the spelling, and that it is installed or built"
        };
        Error::CannotStart {
            name: human::quoted(&shown),
            reason: match cause.kind() {
                io::ErrorKind::NotFound => "no such program".into(),
                _ => cause.to_string(),
            },
            advice,
        }
    }
}

/// The name of a Java file's public class, which `javac` insists is the file's name too.
fn public_class(source: &str) -> Option<&str> {
    let classes = source.lines().filter_map(|line| {
        let indent = line.len() - line.trim_start().len();
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut words = words.filter(|word| !["", "final", "abstract"].contains(word));
        let declares = line.trim_start().starts_with("public") && words.nth(1) == Some("class");
        Some((indent, words.next().filter(|_| declares)?))
    });
    classes
        .min_by_key(|&(indent, _)| indent)
        .map(|(_, name)| name)
}
